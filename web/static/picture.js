// The live picture, and what tapping it does.

import { cardAt, drawMarks } from "./marks.js";
import { markFresh, setText } from "./regions.js";
import { ask, sleep } from "./requests.js";
import { openSheet } from "./sheet.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const POINTER_STEP = 0.025;
const TOOL_HELP = { card: "Tap a card that was missed, or an outline that is not a card.", area: "Tap one corner of the playing area." };
const NO_TOOL = "To change the count, choose “Add or drop a card” first.";

const $ = (selector) => document.querySelector(selector);
const [view, picture, live, lastGood, fade] = ["#view", "#picture", "#live", "#last-good", "#fade"].map($);

export class Picture {
  sight = null;
  marks = null;
  surveying = false;
  tool = null;
  puzzled = false; // someone tapped the picture with no tool
  corner = null; // the first of the two that limit the area
  pointer = null; // the keyboard's

  constructor(command) {
    this.command = command;
    picture.addEventListener("click", (event) => {
      const box = picture.getBoundingClientRect();
      this.tap([(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map(within));
    });
    picture.addEventListener("keydown", (event) => this.press(event));
    picture.addEventListener("blur", () => this.update({ pointer: null }));
    fade.addEventListener("input", (event) => (lastGood.style.opacity = event.target.value / 100));
    document.addEventListener("click", (event) => {
      const tool = event.target.closest("[data-tool]")?.dataset.tool;
      if (tool) this.update({ tool: tool === this.tool ? null : tool, corner: null, puzzled: false });
    });
  }

  // One picture at a time, so that a slow network shows fewer and not older ones.
  async stream(perSecond) {
    for (;;) {
      const pause = sleep(1000 / perSecond);
      if (!document.hidden && view.offsetParent) await showNext().catch(() => sleep(500));
      await pause;
    }
  }

  update(changes) {
    Object.assign(this, changes);
    if (!this.sight || !this.marks) return;
    if (!this.surveying) Object.assign(this, { tool: null, corner: null, puzzled: false });
    const { size, fps, outlines } = this.sight;
    if (size) picture.style.setProperty("--shape", size[0] / size[1]);
    drawMarks($("#marks"), this.sight, this.marks, this);

    lastGood.hidden = fade.hidden = !this.marks.last_good;
    if (this.marks.last_good && lastGood.getAttribute("src") !== this.marks.last_good) lastGood.src = this.marks.last_good;
    if (!this.marks.last_good) lastGood.removeAttribute("src");

    setText($("#count"), outlines.length === 1 ? "1 card" : `${outlines.length} cards`);
    setText($("#mode"), size ? `${size[0]} × ${size[1]}${fps ? `, ${Math.round(fps)} frames a second` : ""}` : "");
    setText($("#tool-help"), this.corner ? "Now tap the opposite corner." : (TOOL_HELP[this.tool] ?? (this.puzzled ? NO_TOOL : "")));
    for (const button of document.querySelectorAll("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === this.tool);
  }

  tap(spot) {
    if (!this.sight || !this.marks) return;
    if (this.tool === "area" && !this.corner) {
      this.update({ corner: spot });
    } else if (this.tool === "area") {
      this.command({ type: "limit_area", area: [this.corner, spot] });
      this.update({ tool: null, corner: null });
    } else if (this.tool === "card") {
      this.command({ type: "toggle_card", at: spot });
    } else {
      const card = cardAt(spot, this.sight, this.marks.cards);
      if (card) openSheet(`/places/${card.card}`);
      else if (this.surveying) this.update({ puzzled: true });
    }
  }

  press(event) {
    const from = this.pointer ?? [0.5, 0.5];
    if (event.key in ARROWS) this.update({ pointer: from.map((at, axis) => within(at + ARROWS[event.key][axis] * POINTER_STEP)) });
    else if (event.key === "Enter" && this.pointer) this.tap(from);
    else return;
    event.preventDefault();
  }
}

const within = (share) => Math.min(1, Math.max(0, share));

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
