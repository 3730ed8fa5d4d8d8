// The main page: polls for the state, and sends what the players tap.

import { maySleep, stayAwake } from "./awake.js";
import "./footage.js";
import { filledIn } from "./forms.js";
import "./invitation.js";
import { Picture } from "./picture.js";
import { adopt, markFresh, setText, swap } from "./regions.js";
import "./replay.js";
import { Refusal, ask, post, sleep, toast } from "./requests.js";
import { setUp, surveying } from "./setup.js";
import { closeSheet, followGame, openSheet } from "./sheet.js";
import { say } from "./voice.js";

const $ = (selector) => document.querySelector(selector);
const main = $("main");
// Other devices ask less often, so that a roomful of them does not slow the referee.
const { pollMs, picturesASecond } = "host" in main.dataset ? { pollMs: 200, picturesASecond: 10 } : { pollMs: 400, picturesASecond: 3 };
const DOUBLE_TAP_MS = 500;

let lastTap = {};
let revision = null;
let heard = null;
let redraw = false; // turning phones on changes the screen but not the revision
let pollNow = () => {};
const sendCommand = (command) => send("/api/command", { command });
const picture = new Picture(sendCommand);

async function follow() {
  let failures = 0;
  for (;;) {
    const nudged = new Promise((wake) => (pollNow = wake));
    try {
      const query = new URLSearchParams({ heard, ...(!redraw && { revision }), ...(surveying() && { outlines: "" }) });
      redraw = false;
      show(await ask(`/api/screen?${query}`, "json"));
      failures = 0;
    } catch (error) {
      failures += 1;
      revision = heard = null; // Pelman may have been restarted, and count from the beginning
      setText($("#offline span"), error instanceof Refusal ? error.message : "Trying again…");
    }
    $("#offline").hidden = failures < 2;
    await Promise.race([sleep(failures ? 1000 : pollMs), nudged]);
  }
}

function show(update) {
  if (update.screen) {
    const { stage, regions, marks } = update.screen;
    if (stage !== main.dataset.stage && [stage, main.dataset.stage].some((each) => ["setup", "end"].includes(each))) scrollTo(0, 0);
    if (stage !== "end") $("#afterwards").open = false;
    main.dataset.stage = stage;
    const flagWas = $(".flag p")?.textContent;
    for (const [name, html] of Object.entries(regions)) swap($(`#${name}`), html);
    if ($(".flag p")?.textContent !== flagWas) $(".flag")?.scrollIntoView({ block: "nearest" });
    picture.marks = marks;
    followGame();
    if (stage === "play" || stage === "deal") stayAwake();
    else maySleep();
  }
  ({ revision, heard } = update);
  markFresh(document.body);
  picture.update({ sight: update.sight, surveying: surveying() });
  const seconds = Math.ceil(update.seconds_left ?? 0);
  setText($("#clock"), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  if (update.lines.length) $("#said").textContent = update.lines.map((line) => line.sentence).join(" ");
  say(update.lines);
}

// The revision says what the sender was looking at, so that the same wish from two devices counts once.
async function send(url, body) {
  try {
    await post(url, { ...body, revision });
    toast(null);
    redraw = true;
    pollNow();
    return true;
  } catch (error) {
    toast(error);
    return false;
  }
}

async function act(control, url, body) {
  const inSheet = control.closest("dialog");
  if (!(await send(url, body))) return;
  if (control.dataset.then) openSheet(control.dataset.then);
  else if (inSheet) closeSheet();
}

// Tapping twice is a habit with some. It must not undo two turns.
function isDoubleTap(ruling, at) {
  if (ruling === lastTap.ruling && at - lastTap.at < DOUBLE_TAP_MS) return true;
  lastTap = { ruling, at };
  return false;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { sheet, ruling, command, post: url } = button?.dataset ?? {};
  if (sheet) openSheet(sheet);
  if (ruling && !isDoubleTap(ruling, event.timeStamp)) act(button, "/api/ruling", { ruling: JSON.parse(ruling) });
  if (command) act(button, "/api/command", { command: JSON.parse(command) });
  if (url) act(button, url, {});
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.ruling) act(form, "/api/ruling", { ruling: filledIn(form, JSON.parse(form.dataset.ruling)) });
});

// A won pair whose picture has been deleted shows as a back.
document.addEventListener("error", ({ target }) => target.closest?.(".pair")?.classList.add("unread"), true);

setUp(sendCommand);
document.querySelectorAll("[data-region]").forEach(adopt);
follow();
picture.stream(picturesASecond);
