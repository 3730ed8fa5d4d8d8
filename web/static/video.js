// Sends a video to Pelman a piece at a time, and follows its refereeing.

import { $, fieldsOf, on } from "./page.js";
import { swap } from "./regions.js";
import { ask, post, repeat, toast } from "./requests.js";

const PIECE_BYTES = 3_000_000;

async function showProgress() {
  swap($("#video-progress"), await ask("/games/video", "text"));
  $("#video").parentElement.open = !$("progress");
  if ($("[data-stage=done]")) location.reload();
}

async function send({ video, players, ...rules }) {
  const { name, size, lastModified: modified } = video;
  const { ticket } = await post("/games/video", { name, size, modified, players, rules });
  await showProgress();
  for (let at = 0; at < size; at += PIECE_BYTES) {
    await ask(`/games/video/${ticket}?at=${at}`, "json", { method: "PUT", body: video.slice(at, at + PIECE_BYTES) });
  }
}

on("submit", "#video", (form, event) => {
  event.preventDefault();
  toast();
  send(fieldsOf(form)).catch(toast);
});

repeat(500, () => $("progress") && showProgress().catch(() => {}));
