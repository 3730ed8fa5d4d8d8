// The action replay: opens the footage that a `show_me` button asks for, and keeps it as secret as the game.

import { openDialog } from "./back.js";
import { $, on } from "./page.js";
import { Player } from "./player.js";
import { ask, post, sleep, toast } from "./requests.js";

const SECRECY_MS = 700;
const PATIENCE_MS = 3000; // as for the live picture

const dialog = $("#footage");
let player = null;
let asked = 0;

async function showMe(query, carryOn) {
  const ours = ++asked;
  const clip = await ask(`/footage?${query}`, "json").catch((error) => {
    if (carryOn) dialog.close();
    toast(error);
  });
  if (!clip || ours !== asked) return;
  player?.stop();
  dialog.innerHTML = clip.html;
  openDialog(dialog);
  ($("#play") ?? $("#leave")).focus();
  player = clip.frames.length ? new Player(clip, carryOn) : null;
  if (player) watchSecrecy(player);
}

// Faces that the table chose to see must go when play goes on, even from a replay left open.
async function watchSecrecy(ours) {
  const { secrecy, secrecy_url, again } = ours.clip;
  while (!ours.stopped) {
    const answer = await Promise.race([ask(secrecy_url, "json").catch(() => null), sleep(PATIENCE_MS)]);
    if (ours.stopped) return;
    if (!answer) return dialog.close();
    if (answer.secrecy !== secrecy) {
      ours.stop();
      return showMe(again, ours.state);
    }
    await sleep(SECRECY_MS);
  }
}

on("click", "[data-footage]", (button) => showMe(button.dataset.footage));
on("click", "#leave", () => dialog.close());
on("click", "#reveal", ({ value }) => post("/api/ruling", { ruling: JSON.parse(value) }).catch(toast));
on("click", "#play", () => player.set({ playing: !player.state.playing }));
on("click", "#slow", () => player.set({ slow: !player.state.slow, playing: true }));
on("click", "#widen", () => player.set({ wide: !player.state.wide }));
on("input", "#scrubber", (slider) => player.set({ at: slider.valueAsNumber, playing: false }));
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  asked += 1;
  player?.stop();
  dialog.replaceChildren();
});
