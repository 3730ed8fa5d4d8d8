// Makes this phone the camera. One loop mends whatever has stopped: the camera, the wake lock or the Wi-Fi.

import { maySleep, stayAwake } from "./awake.js";
import { setText } from "./regions.js";
import { Refusal, ask, post, sleep } from "./requests.js";

const FRAMES_A_SECOND = 15;
const LONGEST_SIDE = 1920;
const JPEG_QUALITY = 0.8;
const STUCK_MS = 4000;
const WISH = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };
const CAMERA_TROUBLE = {
  NotAllowedError: "The camera is blocked. Allow it for this page in the browser's settings, then start again.",
  NotFoundError: "This device has no camera.",
};

const [video, status, startButton, stopButton] = ["#preview", "#status", "#start", "#stop"].map((id) => document.querySelector(id));
const canvas = document.createElement("canvas");
const sender = Math.random().toString(36).slice(2);
let running = false;
let claimed = false;
let last = { time: -1, at: 0 };

function setRunning(now, message) {
  running = now;
  claimed = false;
  video.hidden = stopButton.hidden = !now;
  startButton.hidden = now;
  setText(status, message);
  // A phone short of memory reloads a page that was locked away; the address remembers to carry on.
  history.replaceState(null, "", now ? "#on" : "#");
  if (!now) {
    closeCamera();
    maySleep();
  }
}

function closeCamera() {
  video.srcObject?.getTracks().forEach((track) => track.stop());
  video.srcObject = null;
}

async function keepCameraOpen() {
  const track = video.srcObject?.getVideoTracks()[0];
  if (track?.readyState !== "live" || performance.now() - last.at > STUCK_MS) {
    closeCamera();
    video.srcObject = await navigator.mediaDevices.getUserMedia(WISH);
    last = { time: -1, at: performance.now() };
  }
  if (!running) closeCamera();
  else if (video.paused) video.play().catch(() => {}); // a camera that stays still is reopened above
}

// Null if there is nothing new: sending an old picture again would hide that the camera has stopped.
function nextJpeg() {
  if (!video.videoWidth || video.currentTime === last.time || video.srcObject.getVideoTracks()[0].muted) return null;
  last.time = video.currentTime;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * scale); // anew each time, since the phone may have been turned
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", JPEG_QUALITY));
}

async function sendFrame(jpeg) {
  try {
    if (!claimed) await post("/api/command", { command: { type: "choose_camera", name: "phone" } });
    claimed = true;
    await ask(`/api/frame?sender=${sender}`, "text", { method: "POST", headers: { "Content-Type": "image/jpeg" }, body: jpeg });
    if (running) setText(status, `Sending pictures, ${canvas.width} × ${canvas.height}. Leave this page open.`);
  } catch (error) {
    if (running) setText(status, error instanceof Refusal ? error.message : "Cannot reach Pelman. Check the Wi-Fi; this page keeps trying.");
    await sleep(1000);
  }
  last.at = performance.now();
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
  if (jpeg) await sendFrame(jpeg);
}

async function loop() {
  for (;;) {
    const pause = sleep(1000 / FRAMES_A_SECOND);
    if (running && !document.hidden) await step();
    await pause;
  }
}

function start() {
  if (navigator.mediaDevices) setRunning(true, "Starting the camera…");
  else setText(status, "This link cannot use the camera. Scan the QR code marked “As the camera”.");
}

startButton.addEventListener("click", start);
stopButton.addEventListener("click", () => setRunning(false, "The camera is off."));
if (location.hash === "#on") start();
loop();
