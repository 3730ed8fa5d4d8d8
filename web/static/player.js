// Plays a clip frame by frame as the frames arrive, with its cards ringed.

import { $, setText } from "./page.js";
import { swap } from "./regions.js";
import { ask, sleep, toast } from "./requests.js";

const SLOW = 4;
const MOST_ZOOM = 2; // screen pixels to one of the footage, beyond which a closer view shows no more

export class Player {
  jpegs = []; // null while on its way, and false if it has been thinned out since the clip was cut
  stopped = false;
  drawn = 0;
  canvas = $("#footage canvas");

  constructor(clip, state = { at: 0, playing: true, slow: false, wide: false }) {
    Object.assign(this, { clip, state });
    this.set({ at: Math.min(state.at, clip.frames.length - 1) });
    this.load();
    this.load(); // one frame travels while the next is blanked
    this.run();
  }

  stop() {
    this.canvas.width = 0;
    this.stopped = true;
  }

  set(changes) {
    const { at, playing, slow, wide } = Object.assign(this.state, changes);
    setText($("#play"), playing ? "Pause" : "Play");
    $("#slow").setAttribute("aria-pressed", slow);
    $("#widen").setAttribute("aria-pressed", wide);
    $("#scrubber").value = at;
    this.draw();
  }

  // Whichever is next to be shown comes first, so that the scrubber need not wait for the whole clip.
  async load() {
    const { frames } = this.clip;
    while (!this.stopped) {
      const index = frames.map((_, ahead) => (this.state.at + ahead) % frames.length).find((each) => !(each in this.jpegs));
      if (index === undefined) return;
      this.jpegs[index] = null;
      try {
        this.jpegs[index] = await ask(frames[index].url, "blob");
        if (index === this.state.at) this.draw();
      } catch (error) {
        this.jpegs[index] = false;
        if (error.status === 404 || this.stopped) continue;
        delete this.jpegs[index];
        toast(error);
        await sleep(1000);
      }
    }
  }

  async run() {
    const { frames } = this.clip;
    const arrived = (index) => (this.jpegs[index] ?? null) !== null;
    while (!this.stopped) {
      const { at, slow } = this.state;
      const next = (at + 1) % frames.length;
      await sleep(frames[at].hold_ms * (slow && next ? SLOW : 1));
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
      const close = closeUp(this.clip, this.canvas);
      const [left, top, width, height] = (!wide && close) || [0, 0, ...this.clip.size];
      Object.assign(this.canvas, { width, height }).getContext("2d").drawImage(picture, -left, -top, ...this.clip.size);
      $("#widen").hidden = !close;
      $("#footage svg").setAttribute("viewBox", [left, top, width, height]);
      swap($("#rings"), this.clip.frames[at].rings);
      setText($("#footage time"), this.clip.frames[at].time);
    }
    picture.close();
  }
}

// The part of the picture that holds the cards concerned, in the shape of the screen. Null if that is most of it.
function closeUp({ size, focus }, { clientWidth, clientHeight }) {
  const zoom = Math.min(MOST_ZOOM, clientWidth / focus.size[0], clientHeight / focus.size[1]);
  const seen = [clientWidth, clientHeight].map((side, axis) => Math.round(Math.min(size[axis], side / zoom)));
  const corner = seen.map((side, axis) => Math.round(Math.max(0, Math.min(size[axis] - side, focus.middle[axis] - side / 2))));
  return seen[0] * seen[1] > 0.7 * size[0] * size[1] ? null : [...corner, ...seen];
}
