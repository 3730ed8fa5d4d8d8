// Talking to Pelman. Every request gives up in time, so that a Wi-Fi drop never leaves a loop hanging.

const PATIENCE_MS = 8000;
const TOAST_MS = 7000;

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// Resolves to the body as "json", "text" or "blob", or to null if there is none.
export async function ask(url, as, options = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    if (!response.ok) {
      const body = await response.json().catch(() => ({}));
      throw new Refusal(body.error ?? "Pelman refused that.", response.status);
    }
    return response.status === 204 ? null : await response[as]();
  } finally {
    clearTimeout(timer);
  }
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
  const place = document.querySelector("dialog[open] .toast") ?? document.querySelector("#toast");
  place.textContent = error instanceof Refusal ? error.message : "Pelman did not answer. Try again.";
  toastTimer = setTimeout(toast, TOAST_MS);
}
