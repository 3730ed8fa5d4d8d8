// Says what happened, for players who are looking at the cards. Late news is worse than none.

import { $, remembered } from "./page.js";

const STALE_MS = 4000;
const SILENT_START_MS = 2000; // a browser with no working voice may neither speak nor complain
const LONGEST_LINE_MS = 12000;
const AFTER_CANCEL_MS = 250; // Safari drops a line that is queued straight after cancel()
const CHIMES = { flag: [660, 440, 660, 440], pair: [523, 659, 784], buzzer: [196, 196, 196], finish: [523, 659, 784, 1047] };
const PLAIN_CHIME = [587];
// For each kind of line, the kinds that it makes untrue if they are still waiting. An undo may do that to any.
const WHOSE_GO = ["turn", "go_again", "prompt"];
const OUTDATES = { turn: WHOSE_GO, go_again: WHOSE_GO, out_of_turn: WHOSE_GO, round_over: WHOSE_GO, finish: WHOSE_GO, pair: ["prompt"] };
// Safari calls every voice the default, and lists those that sing or bleat first.
const PLAIN_VOICES = /^(Samantha|Daniel|Karen|Moira|Tessa|Rishi)\b/;

const button = $("#voice");
// Each start of Pelman opens a tab, and the old ones find it again. Only the one tapped last speaks.
const otherTabs = new BroadcastChannel("voice");
// One voice in the room is enough, so only the computer that runs the game starts with it on.
let wanted = remembered("voice") ?? button.dataset.usual;
let tapped = false; // browsers allow sound only after a tap
let waiting = [];
let saying = null;
let resting = null; // a timer, while a chime or a cancel() takes its course
let audio = null;

export function say(lines) {
  if (wanted !== "on" || !tapped) return;
  for (const line of lines) {
    if (line.kind === "undo") waiting = [];
    waiting = waiting.filter(({ kind, sentence }) => sentence !== line.sentence && !OUTDATES[line.kind]?.includes(kind));
    if (line.kind === "flag_cleared" && unsaid(line.flag)) continue;
    if (line.sentence === saying?.sentence && !waiting.length) continue;
    waiting.push({ ...line, at: Date.now() }); // performance.now() stands while a laptop sleeps
    if (line.kind === "buzzer") chime("buzzer");
    if (saying && (line.kind === "undo" || (line.kind === "flag" && saying.kind !== "flag"))) hush();
  }
  sayNext();
}

// A flag that was put right while it waited to be said is never mentioned.
function unsaid(flag) {
  const raised = waiting.find((line) => line.kind === "flag" && flag && line.flag === flag);
  waiting = waiting.filter((line) => line !== raised);
  return Boolean(raised);
}

function sayNext() {
  if (saying || resting) return;
  // A flag goes first, and what it holds up may wait for it: whose turn it is stays true meanwhile.
  waiting = waiting.filter((line) => Date.now() - line.at < (line.kind === "turn" ? 2 : 1) * STALE_MS);
  const [line] = waiting.splice(Math.max(0, waiting.findIndex((each) => each.kind === "flag")), 1);
  if (!line) return;
  const voice = localVoice();
  if (!voice) return rest(chime(line.kind));
  const whileSaying = (act) => () => saying === line && act();
  const failed = whileSaying(() => {
    hush();
    rest(chime(line.kind));
  });
  saying = line;
  line.timer = setTimeout(failed, SILENT_START_MS);
  line.utterance = Object.assign(new SpeechSynthesisUtterance(line.sentence), {
    voice,
    lang: voice.lang,
    onerror: failed,
    onstart: whileSaying(() => {
      clearTimeout(line.timer);
      line.timer = setTimeout(hush, LONGEST_LINE_MS);
    }),
    onend: whileSaying(() => {
      clearTimeout(line.timer);
      saying = null;
      sayNext();
    }),
  });
  speechSynthesis.speak(line.utterance);
}

function hush() {
  if (!saying) return;
  clearTimeout(saying.timer);
  saying = null;
  speechSynthesis.cancel();
  rest(AFTER_CANCEL_MS);
}

function rest(ms) {
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = null;
    sayNext();
  }, ms);
}

// The other voices send what they say to a company's server.
function localVoice() {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((v) => v.localService && v.lang.startsWith("en"));
  const merit = (v) => 4 * Boolean(v.default) + 2 * PLAIN_VOICES.test(v.name) + (v.lang === navigator.language);
  return voices.sort((a, b) => merit(b) - merit(a))[0];
}

// Returns its length in milliseconds.
function chime(kind) {
  const notes = CHIMES[kind] ?? PLAIN_CHIME;
  notes.forEach((frequency, step) => {
    const start = audio.currentTime + step * 0.16;
    const note = new OscillatorNode(audio, { frequency, type: kind === "buzzer" ? "square" : "sine" });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(0.25, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.45);
  });
  return notes.length * 160 + 250;
}

function label() {
  button.textContent = wanted !== "on" ? "Voice: off" : tapped ? "Voice: on" : "Tap for voice";
}

function fallSilent() {
  waiting = [];
  hush();
}

document.addEventListener("click", (event) => {
  if (!audio) {
    audio = new AudioContext();
    if (localVoice()) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice: localVoice() }));
  }
  audio.resume();
  if (event.target === button && (tapped || wanted !== "on")) {
    wanted = wanted === "on" ? "off" : "on";
    fallSilent();
    remembered("voice", wanted);
  }
  tapped = true;
  otherTabs.postMessage("mine");
  label();
});

otherTabs.addEventListener("message", () => {
  tapped = false;
  fallSilent();
  label();
});

localVoice(); // some browsers load their voices only once asked
label();
