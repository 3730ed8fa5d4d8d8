// Setting up: the names, the house rules, and the players' word on the deal.

import { settingsIn } from "./forms.js";

const main = document.querySelector("main");

export const surveying = () => Boolean(main.querySelector("#deal-tools[data-dealing], .unfolded #deal-tools"));

export function setUp(command) {
  document.addEventListener("submit", async ({ target }) => {
    if (target.id !== "setup" || !(await command({ type: "start", settings: settingsIn(target) }))) return;
    document.activeElement.blur();
    unfold(false);
  });
  // Each change counts at once, so that nothing hangs on a button, and a reload finds the form as it was.
  document.addEventListener("change", ({ target }) => {
    if (target.id === "first-row") command({ type: "choose_first_row", edge: target.value });
    if (target.form?.id === "setup") command({ type: "choose_settings", settings: settingsIn(target.form) });
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#unfold")) unfold(!main.classList.contains("unfolded"));
  });
  new MutationObserver(([{ oldValue }]) => {
    if (oldValue !== "end" && main.dataset.stage === "end") unfold(false);
  }).observe(main, { attributeFilter: ["data-stage"], attributeOldValue: true });
}

function unfold(open) {
  main.classList.toggle("unfolded", open);
}
