// Sends a video to Pelman a piece at a time, and follows its refereeing.

import { ask, post, sleep, toast } from "./requests.js";

const PIECE_BYTES = 3_000_000;
const LOOK_EVERY_MS = 500;
const form = document.querySelector("#video");
const region = document.querySelector("#video-progress");
let following = false;

const isBusy = () => region.querySelector("progress") !== null;

async function follow() {
  if (following) return;
  following = true;
  form.parentElement.open = false;
  do {
    const html = await ask("/games/video", "text").catch(() => null);
    if (html !== null) show(html);
    if (isBusy()) await sleep(LOOK_EVERY_MS);
  } while (isBusy());
  following = false;
  if (region.querySelector("[data-stage=done]")) location.reload();
  else form.parentElement.open = true;
}

// While the words stay the same only the bar is changed, so that Stop stays under the finger.
function show(html) {
  const draft = document.createElement("template");
  draft.innerHTML = html;
  const bar = draft.content.querySelector("progress");
  if (!bar || region.textContent.trim() !== draft.content.textContent.trim()) region.replaceChildren(draft.content);
  else if (bar.hasAttribute("value")) region.querySelector("progress").value = bar.value;
}

function rules() {
  const given = [...form.querySelectorAll("[data-rule]")].filter((input) =>
    input.type === "checkbox" ? input.checked : input.value,
  );
  return Object.fromEntries(
    given.map(({ name, type, value }) => [name, type === "checkbox" ? JSON.parse(value) : Number(value)]),
  );
}

async function send(file) {
  const { name, size, lastModified: modified } = file;
  const players = form.elements.players.value;
  const { ticket } = await post("/games/video", { name, size, modified, players, rules: rules() });
  follow();
  for (let at = 0; at < size; at += PIECE_BYTES) {
    const body = file.slice(at, at + PIECE_BYTES);
    await ask(`/games/video/${ticket}?at=${at}`, "json", { method: "PUT", body });
  }
}

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  toast();
  send(form.elements.video.files[0]).catch(toast);
});

if (region && isBusy()) follow();
