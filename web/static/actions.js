// Sends what the players tap.

import { $, on } from "./page.js";
import { post, toast } from "./requests.js";
import { closeSheet, openSheet } from "./sheet.js";

const DOUBLE_TAP_MS = 500;
let lastTap = {};

export const command = (command) => send("/api/command", { command });

// The revision says what the sender was looking at, so that the same wish from two devices counts once.
async function send(url, body) {
  try {
    await post(url, { ...body, revision: $("main").revision });
  } catch (error) {
    return toast(error);
  }
  toast(null);
  return dispatchEvent(new Event("sent"));
}

async function act(control, url, body) {
  const [inSheet, then] = [control.closest("dialog"), control.dataset.then];
  if (!(await send(url, body))) return;
  if (then) openSheet(then);
  else if (inSheet) closeSheet();
}

on("click", "[data-post]", (button) => act(button, button.dataset.post));
on("click", "[data-command]", (button) => act(button, "/api/command", { command: JSON.parse(button.dataset.command) }));
on("click", "button[data-ruling]", (button, { timeStamp }) => {
  const { ruling } = button.dataset;
  // Tapping twice is a habit with some. It must not undo two turns.
  if (ruling === lastTap.ruling && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS) return;
  lastTap = { ruling, timeStamp };
  act(button, "/api/ruling", { ruling: JSON.parse(ruling) });
});

// A list in the ruling gathers every field of its name. Choices hold JSON; only typed text is taken as it is.
on("submit", "form", (form, event) => {
  event.preventDefault();
  if (!form.dataset.ruling) return;
  const ruling = JSON.parse(form.dataset.ruling);
  for (const [name, text] of new FormData(form)) {
    const value = form.elements[name].type === "text" ? text : JSON.parse(text);
    ruling[name] = Array.isArray(ruling[name]) ? [...ruling[name], value] : value;
  }
  act(form, "/api/ruling", { ruling });
});
