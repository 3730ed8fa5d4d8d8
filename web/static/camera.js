// Makes this phone the camera. One loop mends whatever has stopped: the camera, the wake lock or the Wi-Fi.

import { maySleep, needsTap, stayAwake } from "./awake.js";
import { backLenses, chooseLens, jpegOf, openLens } from "./lens.js";
import { $, on, setText } from "./page.js";
import { ask, post, repeat, sleep } from "./requests.js";

const FRAMES_A_SECOND = 15;
const STUCK_MS = 4000;
const CAMERA_TROUBLE = {
  NotAllowedError: "The camera is blocked. Allow it for this page in the browser's settings, then start again.",
  NotFoundError: "This device has no camera.",
};

const [video, status, startButton, takeButton, lensButton, stopButton] = ["#preview", "#status", "#start", "#take", "#lens", "#stop"].map($);
const sender = Math.random().toString(36).slice(2);
let running = false;
let sure = false; // that this phone is to replace another camera in mid-game
let taken = false;
let wayBack = null; // the camera that it replaced
let sending = false;
let lensInUse = null; // kept, so that one that will not open can be stepped past
let last = { time: -1, at: 0 };

const track = () => video.srcObject?.getVideoTracks()[0];

function setRunning(now, message) {
  running = now;
  sure = taken = sending = false;
  video.hidden = stopButton.hidden = !now;
  startButton.hidden = $(".masthead").hidden = now; // following a link would stop the camera
  takeButton.hidden = lensButton.hidden = true;
  setText(stopButton, "Stop the camera");
  setText(status, message);
  // A phone short of memory reloads a page that was locked away; the address remembers to carry on.
  history.replaceState(null, "", now ? "#on" : "#");
  if (!now) {
    closeCamera();
    maySleep();
  }
}

function closeCamera() {
  video.srcObject?.getTracks().forEach((each) => each.stop());
  video.srcObject = null;
}

async function keepCameraOpen() {
  if (track()?.readyState !== "live" || performance.now() - last.at > STUCK_MS) {
    closeCamera();
    video.srcObject = await openLens();
    last = { time: -1, at: performance.now() };
    lensButton.hidden = (await backLenses()).length < 2 || !running;
  }
  if (!running) closeCamera();
  else if (video.paused) video.play().catch(() => {}); // a camera that stays still is reopened above
}

// Null if there is nothing new: sending an old picture again would hide that the camera has stopped.
function nextJpeg() {
  if (!video.videoWidth || video.currentTime === last.time || track()?.muted !== false) return null;
  last.time = video.currentTime;
  return jpegOf(video);
}

async function takeOver() {
  const answer = await post(`/api/camera/take${sure ? "?sure" : ""}`);
  if (!running) return;
  taken = takeButton.hidden = answer.taken;
  wayBack = answer.other;
  if (!taken) setText(status, `A game is on, and Pelman is watching it through ${answer.other}.`);
}

async function send({ blob, width, height }) {
  try {
    // Once the question is up it waits for its answer, even if the game ends meanwhile.
    if (!taken && (sure || takeButton.hidden)) await takeOver();
    if (taken) {
      await ask(`/api/frame?sender=${sender}`, "text", { method: "POST", headers: { "Content-Type": "image/jpeg" }, body: blob });
      const next = needsTap() ? "Tap the screen to keep it on." : "Leave this page open.";
      report(true, `Sending pictures, ${width} × ${height}. ${next}`);
    }
  } catch (error) {
    report(false, error.refusal ?? "Cannot reach Pelman. Check the Wi-Fi; this page keeps trying.");
    await sleep(1000);
  }
  last.at = performance.now();
}

function report(sent, message) {
  if (!running) return;
  sending = sent;
  setText(status, message);
  setText(stopButton, sent && wayBack ? `Stop the camera, and go back to ${wayBack}` : "Stop the camera");
}

async function step() {
  stayAwake();
  try {
    await keepCameraOpen();
  } catch (error) {
    if (error.name in CAMERA_TROUBLE) return setRunning(false, CAMERA_TROUBLE[error.name]);
    setText(status, "The camera is busy. Close other apps that use it; this page keeps trying.");
    return sleep(1000);
  }
  const jpeg = running && (await nextJpeg());
  if (jpeg && running) await send(jpeg);
}

function start() {
  if (!navigator.mediaDevices) return setText(status, "This link cannot use the camera. Scan the QR code marked “As the camera”.");
  setRunning(true, "Starting the camera…");
  stayAwake();
}

async function stop() {
  const giveBack = sending && wayBack;
  setRunning(false, "The camera is off.");
  if (!giveBack) return;
  const outcome = await post("/api/camera/give-back").then(
    ({ camera }) => `The camera is off. Pelman is using ${camera} again.`,
    () => "The camera is off. Choose another on the computer, under Phones.",
  );
  if (!running) setText(status, outcome);
}

async function switchLens() {
  const lenses = await backLenses();
  lensInUse = lenses[(lenses.indexOf(track()?.getSettings().deviceId ?? lensInUse) + 1) % lenses.length];
  chooseLens(lensInUse);
  closeCamera(); // a phone opens one lens at a time, and the loop opens the next
}

on("click", "#start", start);
on("click", "#take", () => (sure = true));
on("click", "#lens", switchLens);
on("click", "#stop", stop);
if (location.hash === "#on") start();
repeat(1000 / FRAMES_A_SECOND, () => running && !document.hidden && step());
