// The dialog that opens over the table.

import { holdBack } from "./back.js";
import { swap } from "./regions.js";
import { ask, toast } from "./requests.js";

const dialog = document.querySelector("#sheet");
const body = document.querySelector("#sheet-body");
const closeButton = document.querySelector("#close");
let current = null;

export async function openSheet(url) {
  try {
    const html = await ask(url, "text");
    const fresh = url !== current;
    if (fresh) swap(body, "");
    current = url;
    swap(body, html);
    if (!dialog.open) dialog.showModal();
    holdBack();
    if (fresh) dialog.scrollTop = 0;
    if (!dialog.contains(document.activeElement)) closeButton.focus({ preventScroll: true });
  } catch (error) {
    toast(error);
  }
}

// A face that the table chose to see must go when play goes on, even from a sheet left open.
export async function followGame() {
  const url = current;
  if (!url || !body.querySelector("[data-follows]")) return;
  const html = await ask(url, "text").catch(() => null);
  if (url !== current) return;
  if (html === null) closeSheet();
  else swap(body, html);
}

export function closeSheet() {
  dialog.close();
  forget();
}

function forget() {
  if (dialog.open) return;
  current = null;
  swap(body, "");
}

closeButton.addEventListener("click", closeSheet);
dialog.addEventListener("close", forget);
dialog.addEventListener("click", (event) => {
  const box = dialog.getBoundingClientRect();
  const outside = event.x < box.left || event.x > box.right || event.y < box.top || event.y > box.bottom;
  if (event.target === dialog && outside) closeSheet();
});
