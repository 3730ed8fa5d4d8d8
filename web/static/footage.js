// The action replay: opens the footage that a `show_me` button asks for, and keeps it as secret as the game.

import { holdBack } from "./back.js";
import { Player } from "./player.js";
import { ask, post, sleep, toast } from "./requests.js";

const SECRECY_MS = 700;
const PATIENCE_MS = 3000; // as for the live picture

const dialog = document.body.appendChild(document.createElement("dialog"));
dialog.id = "footage";
dialog.setAttribute("aria-labelledby", "footage-title");
let showing = null;
let asked = 0;

export async function showMe(query, carryOn = null) {
  const ours = ++asked;
  let clip;
  try {
    clip = await ask(`/footage?${query}`, "json");
  } catch (error) {
    if (carryOn) dialog.close();
    return toast(error);
  }
  if (ours !== asked) return;
  const game = new URLSearchParams(query).get("game");
  const ofGame = game === null ? "" : `?game=${encodeURIComponent(game)}`;
  showing?.player?.stop();
  dialog.innerHTML = clip.html;
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector("[data-does=play]") ?? dialog.querySelector("button")).focus();
  holdBack();
  const player = clip.frames.length ? new Player(dialog, clip, (frame) => `/footage/${frame.number}.jpg${ofGame}`, carryOn) : null;
  showing = { clip, player };
  if (player) watchSecrecy(showing, ofGame);
}

// Faces that the table chose to see must go when play goes on, even from a replay left open.
async function watchSecrecy(ours, ofGame) {
  while (showing === ours) {
    const answer = await Promise.race([ask(`/footage/secrecy${ofGame}`, "json").catch(() => null), sleep(PATIENCE_MS)]);
    if (showing !== ours) return;
    if (!answer) return dialog.close();
    if (answer.secrecy !== ours.clip.secrecy) return again();
    await sleep(SECRECY_MS);
  }
}

function again() {
  showing.player.stop();
  return showMe(showing.clip.again, showing.player.state);
}

async function reveal() {
  const { frames } = showing.clip;
  await post("/api/ruling", { ruling: { type: "see_footage", since: frames[0].t, until: frames.at(-1).t } }).catch(toast);
}

document.addEventListener("click", ({ target }) => {
  const query = target.closest("[data-footage]")?.dataset.footage;
  if (query !== undefined) showMe(query);
});
dialog.addEventListener("click", ({ target }) => {
  const does = target.closest("[data-does]")?.dataset.does;
  if (does === "close") dialog.close();
  else if (does === "reveal") reveal();
  else if (does) showing.player[does]();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  asked += 1;
  showing?.player?.stop();
  showing = null;
  dialog.replaceChildren();
});
