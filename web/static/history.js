// The pages of saved games.

import "./replay.js";
import { post, toast } from "./requests.js";

document.addEventListener("click", (event) => {
  const command = event.target.closest("[data-command]")?.dataset.command;
  if (command) post("/api/command", { command: JSON.parse(command) }).then(() => location.reload(), toast);
});
