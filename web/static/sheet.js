// The dialog that opens over the table.

import { openDialog } from "./back.js";
import { $, on } from "./page.js";
import { swap } from "./regions.js";
import { ask, toast } from "./requests.js";

const [dialog, body] = ["#sheet", "#sheet-body"].map($);
let current = null;

export async function openSheet(url) {
  const html = await ask(url, "text").catch(toast);
  if (!html) return;
  if (url !== current) {
    body.replaceChildren();
    dialog.scrollTop = 0;
  }
  current = url;
  swap(body, html);
  openDialog(dialog);
  if (!dialog.contains(document.activeElement)) $("#close").focus({ preventScroll: true });
}

// A face that the table chose to see must go when play goes on, even from a sheet left open.
export async function followGame() {
  const url = current;
  if (!$("[data-follows]")) return;
  const html = await ask(url, "text").catch(() => null);
  if (url !== current) return;
  if (html) swap(body, html);
  else closeSheet();
}

export function closeSheet() {
  dialog.close();
  current = null;
  body.replaceChildren();
}

on("click", "[data-sheet]", (button) => openSheet(button.dataset.sheet));
on("click", "#close", closeSheet);
dialog.addEventListener("close", () => dialog.open || closeSheet());
dialog.addEventListener("click", ({ target, x, y }) => {
  const box = dialog.getBoundingClientRect();
  if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) closeSheet();
});
