// The main page: polls for the state, and shows it.

import { maySleep, stayAwake } from "./awake.js";
import "./footage.js";
import "./invitation.js";
import { $, setText } from "./page.js";
import { showTools } from "./picture.js";
import { markFresh, swap } from "./regions.js";
import { step } from "./replay.js";
import { ask, sleep } from "./requests.js";
import { fold, surveying } from "./setup.js";
import { followGame } from "./sheet.js";
import { say } from "./voice.js";

const main = $("main");
// Other devices ask less often, so that a roomful of them does not slow the referee.
const POLL_MS = "host" in main.dataset ? 200 : 400;

let shown = {};
let heard = null;
let redraw = false; // turning phones on changes the screen but not the revision
let pollNow;

async function follow() {
  let failures = 0;
  for (;;) {
    const nudged = new Promise((wake) => (pollNow = wake));
    try {
      const query = new URLSearchParams({ heard, revision: redraw || main.revision, ...(surveying() && { outlines: "" }) });
      redraw = false;
      show(await ask(`/api/screen?${query}`, "json"));
      failures = 0;
    } catch (error) {
      failures += 1;
      main.revision = heard = null; // Pelman may have been restarted, and count from the beginning
      setText($("#offline span"), error.refusal ?? "Trying again…");
    }
    $("#offline").hidden = failures < 2;
    await Promise.race([sleep(failures ? 1000 : POLL_MS), nudged]);
  }
}

function show({ screen, sight, lines, ...now }) {
  if (screen) showScreen(screen);
  main.revision = now.revision;
  heard = now.heard;
  markFresh(document.body);
  $("#picture").style.setProperty("--shape", sight.shape);
  swap($("#marks"), sight.marks);
  for (const name of ["count", "mode", "clock"]) setText($(`#${name}`), sight[name]);
  showTools();
  if (lines.length) $("#said").textContent = lines.map((line) => line.sentence).join(" ");
  say(lines);
}

function showScreen({ stage, regions }) {
  const [stageWas, flagWas] = [main.dataset.stage, $(".flag p")?.textContent];
  if (stage !== stageWas) {
    if (/setup|end/.test(stage + stageWas)) scrollTo(0, 0);
    if (stage === "end") fold();
    $("#afterwards").open = false;
  }
  main.dataset.stage = stage;
  for (const [name, html] of Object.entries(regions)) if (html !== shown[name]) swap($(`#${name}`), html);
  shown = regions;
  step(0); // the server sends a replay at its first turn
  if ($(".flag p")?.textContent !== flagWas) $(".flag")?.scrollIntoView({ block: "nearest" });
  followGame();
  if (stage === "play" || stage === "deal") stayAwake();
  else maySleep();
}

addEventListener("sent", () => {
  redraw = true;
  pollNow();
});
// A won pair whose picture has been deleted shows as a back.
document.addEventListener("error", ({ target }) => target.closest?.(".pair") && target.remove(), true);

follow();
