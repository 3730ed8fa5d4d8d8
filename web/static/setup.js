// Setting up: the names, the house rules, and the players' word on the deal.

import { command } from "./actions.js";
import { $, fieldsOf, on } from "./page.js";

export const surveying = () => Boolean($("#deal-tools[data-dealing], .unfolded #deal-tools"));
export const fold = () => $("main").classList.remove("unfolded");

on("click", "#unfold", () => $("main").classList.toggle("unfolded"));
on("change", "#first-row", ({ value }) => command({ type: "choose_first_row", edge: value }));
// Each change counts at once, so that nothing hangs on a button, and a reload finds the form as it was.
on("change", "#setup", (form) => command({ type: "choose_settings", settings: fieldsOf(form) }));
on("submit", "#setup", async (form) => {
  if (!(await command({ type: "start", settings: fieldsOf(form) }))) return;
  document.activeElement.blur();
  fold();
});
