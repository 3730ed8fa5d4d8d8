// This phone's camera: opening it, choosing its lens, and taking JPEGs from it.

import { remembered } from "./page.js";

const LONGEST_SIDE = 1920;
const JPEG_QUALITY = 0.8;
const ENCODED_WITHIN_MS = 10000;
const SIZE = { width: 1920, height: 1080 };

const canvas = document.createElement("canvas");
let encoder = null;
let chosen = remembered("lens");

export async function openLens() {
  const wish = chosen ? { deviceId: { exact: chosen } } : { facingMode: "environment" };
  try {
    return await navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...wish } });
  } catch (error) {
    if (!chosen || !["OverconstrainedError", "NotFoundError"].includes(error.name)) throw error;
    chosen = null; // browsers give their lenses new ids now and then
    return openLens();
  }
}

// Asked for a back camera, a phone may open its widest, in which the cards are too small.
export async function backLenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const facesUser = (device) => device.getCapabilities?.().facingMode?.includes("user");
  return devices.filter((device) => device.kind === "videoinput" && !facesUser(device)).map((device) => device.deviceId);
}

export function chooseLens(id) {
  chosen = id;
  remembered("lens", id);
}

// One at a time. Resolves to null if it could not be made.
export async function jpegOf(video) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const width = (canvas.width = Math.round(video.videoWidth * scale)); // anew each time, since the phone may have been turned
  const height = (canvas.height = Math.round(video.videoHeight * scale));
  canvas.getContext("2d").drawImage(video, 0, 0, width, height);
  // Safari before 16.4 cannot encode in a worker.
  const blob = await (window.OffscreenCanvas ? encodedInWorker().catch(encodedHere) : encodedHere());
  return blob && { blob, width, height };
}

const encodedHere = () => new Promise((done) => canvas.toBlob(done, "image/jpeg", JPEG_QUALITY));

async function encodedInWorker() {
  const bitmap = await createImageBitmap(canvas);
  encoder ??= new Worker("/static/encoder.js");
  try {
    return await new Promise((done, fail) => {
      Object.assign(encoder, { onmessage: ({ data }) => done(data), onerror: fail });
      setTimeout(fail, ENCODED_WITHIN_MS);
      encoder.postMessage({ bitmap, quality: JPEG_QUALITY }, [bitmap]);
    });
  } catch (error) {
    encoder.terminate(); // the Wi-Fi may have dropped while it was loading
    encoder = null;
    throw error;
  }
}
