// Plays a clip frame by frame as the frames arrive, with its cards ringed and their paths drawn.

import { setText } from "./regions.js";
import { Refusal, ask, sleep, toast } from "./requests.js";

const LONGEST_HOLD_S = 0.4; // nothing moved between two frames that are further apart
const END_HOLD_S = 1.2;
const SLOW = 4;
const ROUND_THE_CARDS = 2; // card widths that stay in view, for the hands
const MOST_ZOOM = 2; // screen pixels to one of the footage, beyond which a closer view shows no more

export class Player {
  jpegs = [];
  stopped = false;
  drawn = 0;

  constructor(root, clip, urlOf, state) {
    this.$ = (selector) => root.querySelector(selector);
    this.clip = clip;
    this.state = state ?? { at: 0, playing: true, slow: false, wide: false };
    this.state.at = Math.min(this.state.at, clip.frames.length - 1);
    this.$("input").addEventListener("input", ({ target }) => this.set({ at: target.valueAsNumber, playing: false }));
    this.set({});
    this.load(urlOf);
    this.load(urlOf); // one frame travels while the next is blanked
    this.run();
  }

  play() {
    this.set({ playing: !this.state.playing });
  }

  slow() {
    this.set({ slow: !this.state.slow, playing: true });
  }

  widen() {
    this.set({ wide: !this.state.wide });
  }

  stop() {
    if (!this.stopped) this.$("canvas").width = 0;
    this.stopped = true;
  }

  set(changes) {
    const { at, playing, slow, wide } = Object.assign(this.state, changes);
    setText(this.$("[data-does=play]"), playing ? "Pause" : "Play");
    this.$("[data-does=slow]").setAttribute("aria-pressed", slow);
    this.$("[data-does=widen]").setAttribute("aria-pressed", wide);
    this.$("input").value = at;
    this.draw();
  }

  // Whichever is next to be shown comes first, so that the scrubber need not wait for the whole clip.
  async load(urlOf) {
    const { frames } = this.clip;
    while (!this.stopped) {
      const index = frames.map((_, ahead) => (this.state.at + ahead) % frames.length).find((each) => !(each in this.jpegs));
      if (index === undefined) return;
      this.jpegs[index] = null;
      try {
        this.jpegs[index] = await ask(urlOf(frames[index]), "blob");
        if (index === this.state.at) this.draw();
      } catch (error) {
        if (error instanceof Refusal && error.status === 404) {
          this.jpegs[index] = false; // thinned out since the clip was cut
        } else if (!this.stopped) {
          delete this.jpegs[index];
          toast(error);
          await sleep(1000);
        }
      }
    }
  }

  async run() {
    const { frames } = this.clip;
    const arrived = (index) => (this.jpegs[index] ?? null) !== null;
    while (!this.stopped) {
      const at = this.state.at;
      const next = (at + 1) % frames.length;
      const hold = next ? Math.min(frames[next].t - frames[at].t, LONGEST_HOLD_S) * (this.state.slow ? SLOW : 1) : END_HOLD_S;
      await sleep(1000 * hold);
      const due = () => !this.stopped && this.state.playing && this.state.at === at;
      while (due() && !(arrived(at) && arrived(next))) await sleep(15);
      if (due()) this.set({ at: next });
    }
  }

  async draw() {
    const { at, wide } = this.state;
    const ours = ++this.drawn;
    if (!this.jpegs[at]) return;
    const picture = await createImageBitmap(this.jpegs[at]);
    if (ours === this.drawn && !this.stopped) {
      const { t, rings } = this.clip.frames[at];
      const pixels = (points) => points.map(([x, y]) => [x * picture.width, y * picture.height]);
      const whole = [0, 0, picture.width, picture.height];
      const close = closeUp(this.clip.frames.flatMap((frame) => frame.rings).map(pixels), picture, this.$(".screen"));
      const [left, top, width, height] = wide ? whole : close;
      Object.assign(this.$("canvas"), { width, height }).getContext("2d").drawImage(picture, -left, -top);
      this.$("[data-does=widen]").hidden = String(close) === String(whole);
      this.$("svg").setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
      const paths = this.clip.paths.map((path) => stroke("path", arrow(pixels(path), width / 40)));
      this.$("svg").innerHTML = [...paths, ...rings.map((corners) => stroke("ring", ring(pixels(corners))))].join("");
      setText(this.$("time"), `${Math.floor(t / 60)}:${(Math.floor((t % 60) * 10) / 10).toFixed(1).padStart(4, "0")}`);
    }
    picture.close();
  }
}

// The part of the picture that holds the cards concerned, in the shape of the screen.
function closeUp(rings, picture, screen) {
  const whole = [picture.width, picture.height];
  if (!rings.length) return [0, 0, ...whole];
  const room = ROUND_THE_CARDS * Math.min(distance(rings[0][0], rings[0][1]), distance(rings[0][1], rings[0][2]));
  const spans = [0, 1].map((axis) => rings.flat().map((corner) => corner[axis])).map((all) => [Math.min(...all), Math.max(...all)]);
  const shape = [screen.clientWidth, screen.clientHeight];
  const zoom = Math.min(MOST_ZOOM, ...spans.map(([low, high], axis) => shape[axis] / Math.min(whole[axis], high - low + 2 * room)));
  const size = shape.map((side, axis) => Math.round(Math.min(whole[axis], side / zoom)));
  if (size[0] * size[1] > 0.7 * whole[0] * whole[1]) return [0, 0, ...whole];
  const corner = spans.map(([low, high], axis) => Math.round(Math.max(0, Math.min(whole[axis] - size[axis], (low + high - size[axis]) / 2))));
  return [...corner, ...size];
}

const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);
const stroke = (name, d) => `<g class="${name}"><path class="casing" d="${d}"/><path d="${d}"/></g>`;

function ring(corners) {
  const middle = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 4, 0));
  return `M${corners.map((corner) => corner.map((at, axis) => middle[axis] + 1.2 * (at - middle[axis]))).join("L")}z`;
}

function arrow(points, head) {
  const [[x0, y0], [x, y]] = points.slice(-2);
  const barbs = [-0.5, 0.5].map((turn) => Math.atan2(y0 - y, x0 - x) + turn).map((way) => [x + head * Math.cos(way), y + head * Math.sin(way)]);
  return `M${points.join("L")}M${barbs[0]}L${[x, y]}L${barbs[1]}`;
}
