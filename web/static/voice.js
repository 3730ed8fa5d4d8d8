// Says what happened, for players who are looking at the cards. Late news is worse than none.

const STALE_MS = 4000;
const SILENT_START_MS = 2000; // a browser with no working voice may neither speak nor complain
const LONGEST_LINE_MS = 12000;
const CHIMES = { flag: [660, 440, 660, 440], pair: [523, 659, 784], buzzer: [196, 196, 196], finish: [523, 659, 784, 1047] };
const PLAIN_CHIME = [587];

const button = document.querySelector("#voice");
// One voice in the room is enough, so only the computer that runs the game starts with it on.
let wanted = remembered() ?? button.dataset.usual;
let waiting = [];
let saying = null;
let audio = null; // browsers allow sound only after a tap

export function say(lines) {
  if (!lines.length || wanted !== "on" || !audio) return;
  const kinds = lines.map((line) => line.kind);
  if (kinds.includes("turn") || kinds.includes("finish")) waiting = waiting.filter((line) => line.kind !== "turn");
  waiting.push(...lines.map((line) => ({ ...line, at: performance.now() })));
  if (kinds.includes("buzzer")) chime("buzzer");
  if (kinds.includes("flag") && saying && saying.kind !== "flag") hush();
  sayNext();
}

function sayNext() {
  if (saying) return;
  // A flag goes first, and what it holds up may wait for it: whose turn it is stays true meanwhile.
  waiting = waiting.filter((line) => performance.now() - line.at < (line.kind === "turn" ? 2 : 1) * STALE_MS);
  const [line] = waiting.splice(Math.max(0, waiting.findIndex((each) => each.kind === "flag")), 1);
  if (!line) return;
  saying = line;
  const finish = (spoken) => {
    if (saying !== line) return;
    hush();
    setTimeout(sayNext, spoken ? 0 : chime(line.kind));
  };
  const voice = localVoice();
  if (!voice) return finish(false);
  line.utterance = Object.assign(new SpeechSynthesisUtterance(line.sentence), { voice, lang: voice.lang });
  line.timer = setTimeout(() => finish(false), SILENT_START_MS);
  line.utterance.onstart = () => {
    clearTimeout(line.timer);
    line.timer = setTimeout(() => finish(true), LONGEST_LINE_MS);
  };
  line.utterance.onend = () => finish(true);
  line.utterance.onerror = () => finish(false);
  speechSynthesis.speak(line.utterance);
}

function hush() {
  clearTimeout(saying?.timer);
  saying = null;
  window.speechSynthesis?.cancel();
}

// The other voices send what they say to a company's server.
function localVoice() {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((v) => v.localService && v.lang.startsWith("en"));
  return voices.find((v) => v.default) ?? voices.find((v) => v.lang === navigator.language) ?? voices[0];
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

function remembered() {
  try {
    return localStorage.getItem("voice");
  } catch {
    return null; // storage is blocked
  }
}

function label() {
  button.textContent = wanted !== "on" ? "Voice: off" : audio ? "Voice: on" : "Tap for voice";
}

document.addEventListener("click", (event) => {
  const first = !audio;
  if (first) {
    audio = new AudioContext();
    if (localVoice()) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice: localVoice() }));
  }
  audio.resume();
  if (event.target === button && !(first && wanted === "on")) {
    wanted = wanted === "on" ? "off" : "on";
    waiting = [];
    hush();
    try {
      localStorage.setItem("voice", wanted);
    } catch {} // the choice still holds until the page is closed
  }
  label();
});

localVoice(); // some browsers load their voices only once asked
label();
