// The live picture, and what tapping it does.

import { command } from "./actions.js";
import { $, on, setText } from "./page.js";
import { markFresh } from "./regions.js";
import { ask, repeat, sleep, toast } from "./requests.js";
import { surveying } from "./setup.js";
import { openSheet } from "./sheet.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const POINTER_STEP = 0.025;
const HELP = {
  card: "Tap a card that was missed, or an outline that is not a card.",
  area: "Tap one corner of the playing area.",
  none: "To change the count, choose “Add or drop a card” first.",
};

const [view, picture, live] = ["#view", "#picture", "#live"].map($);
const within = (share) => Math.min(1, Math.max(0, share));
let tool = null; // "none" once someone has tapped without one
let corner = null; // the first of the two that limit the area
let pointer = null; // the keyboard's

export function showTools() {
  if (!surveying()) tool = corner = null;
  setText($("#tool-help"), corner ? "Now tap the opposite corner." : (HELP[tool] ?? ""));
  for (const button of document.querySelectorAll("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  for (const [id, spot] of Object.entries({ corner, pointer })) {
    $(`#${id}`).hidden = !spot;
    if (spot) Object.assign($(`#${id}`).style, { left: `${spot[0] * 100}%`, top: `${spot[1] * 100}%` });
  }
}

async function tap(spot) {
  if (tool === "card") {
    command({ type: "toggle_card", at: spot });
  } else if (corner) {
    command({ type: "limit_area", area: [corner, spot] });
    tool = corner = null;
  } else if (tool === "area") {
    corner = spot;
  } else {
    const found = await ask(`/places/at?x=${spot[0]}&y=${spot[1]}`, "json").catch(toast);
    if (found) openSheet(found.sheet);
    else tool ??= "none";
  }
  showTools();
}

async function showNext() {
  const jpeg = await ask("/live.jpg", "blob");
  if (jpeg) {
    const previous = live.src;
    live.src = URL.createObjectURL(jpeg);
    await live.decode().finally(() => URL.revokeObjectURL(previous));
    markFresh(live);
  }
  view.classList.toggle("seeing", Boolean(jpeg));
}

on("click", "#picture", (_, { x, y }) => {
  const box = picture.getBoundingClientRect();
  tap([(x - box.x) / box.width, (y - box.y) / box.height].map(within));
});
on("keydown", "#picture", (_, event) => {
  const way = ARROWS[event.key];
  if (way) pointer = (pointer ?? [0.5, 0.5]).map((at, axis) => within(at + way[axis] * POINTER_STEP));
  else if (event.key === "Enter" && pointer) tap(pointer);
  else return;
  event.preventDefault();
  showTools();
});
on("focusout", "#picture", () => (pointer = null));
on("click", "[data-tool]", ({ dataset }) => {
  tool = tool === dataset.tool ? null : dataset.tool;
  corner = null;
  showTools();
});
on("input", "#fade input", ({ value }) => view.style.setProperty("--fade", value / 100));

repeat($("[data-host]") ? 100 : 333, () => !document.hidden && view.offsetParent && showNext().catch(() => sleep(500)));
