// Talking to Pelman. Every request gives up in time, so that a Wi-Fi drop never leaves a loop hanging.

import { $ } from "./page.js";

const PATIENCE_MS = 8000;
const TOAST_MS = 7000;

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// One step at a time, so that a slow network gets fewer and not older ones.
export async function repeat(everyMs, step) {
  for (;;) await Promise.all([sleep(everyMs), step()]);
}

// Resolves to the body as "json", "text" or "blob", or to null. An error with a `refusal` holds Pelman's own words.
export async function ask(url, as, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(url, { ...options, signal: patience.signal });
  if (response.ok) return response.status === 204 ? null : response[as]();
  const { error = "Pelman refused that." } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error), { refusal: error, status: response.status });
}

export function post(url, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return ask(url, "json", { method: "POST", headers, body: JSON.stringify(body) });
}

let toastTimer;

export function toast(error) {
  clearTimeout(toastTimer);
  for (const shown of document.querySelectorAll(".toast")) shown.textContent = "";
  if (!error) return;
  ($("dialog[open] .toast") ?? $("#toast")).textContent = error.refusal ?? "Pelman did not answer. Try again.";
  toastTimer = setTimeout(toast, TOAST_MS);
}
