// The pages of saved games. Each change is posted, and the page is then loaded afresh.

import "./footage.js";
import { $, fieldsOf, on } from "./page.js";
import "./replay.js";
import { post, toast } from "./requests.js";
import "./video.js";

async function send(control, url, body) {
  control.disabled = true; // a second tap would add a second pair
  try {
    const answer = await post(url, body);
    if (control.closest("#correct")) history.replaceState("correcting", "");
    const then = answer.then_to ?? control.dataset.then;
    if (then) location.assign(then);
    else location.reload();
  } catch (error) {
    toast(error);
    control.disabled = false;
  }
}

on("click", "[data-command]", (button) => send(button, "/api/command", { command: JSON.parse(button.dataset.command) }));
on("click", "[data-post]", (button) => send(button, button.dataset.post, JSON.parse(button.dataset.body ?? "{}")));
on("submit", "[data-amend]", (form, event) => {
  event.preventDefault();
  const { turn, ruling } = fieldsOf(form);
  send(form.querySelector("button"), form.dataset.amend, { ruling: { ...JSON.parse(ruling), turn: Number(turn) } });
});

if (history.state === "correcting") $("#correct")?.setAttribute("open", "");

// Back would show the page as it was, with its buttons disabled.
addEventListener("pageshow", (event) => event.persisted && location.reload());
