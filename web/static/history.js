// The pages of saved games. Each change is posted, and the page is then loaded afresh.

import "./footage.js";
import "./replay.js";
import "./video.js";
import { post, toast } from "./requests.js";

const CORRECTING = "correcting";

async function send(control, url, body) {
  control.disabled = true; // a second tap would add a second pair
  try {
    const answer = await post(url, body);
    if (control.closest("#correct")) history.replaceState(CORRECTING, "");
    const then = answer?.then_to ?? control.dataset.then;
    if (then) location.assign(then);
    else location.reload();
  } catch (error) {
    toast(error);
    control.disabled = false;
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-command], [data-post]");
  if (!button) return;
  const { command, post: url, body = "{}" } = button.dataset;
  if (command) send(button, "/api/command", { command: JSON.parse(command) });
  else send(button, url, JSON.parse(body));
});

document.querySelector("[data-amend]")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const { turn, ruling } = event.target.elements;
  const body = { ruling: { ...JSON.parse(ruling.value), turn: Number(turn.value) } };
  send(event.target.querySelector("button"), event.target.dataset.amend, body);
});

if (history.state === CORRECTING) document.querySelector("#correct")?.setAttribute("open", "");

// Back would show the page as it was, with its buttons disabled.
addEventListener("pageshow", (event) => event.persisted && location.reload());
