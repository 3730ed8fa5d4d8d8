// Steps through a finished game. Each part says from which turn to which it shows.

import { $, on } from "./page.js";

export function step(by) {
  const slider = $(".stepper input");
  if (!slider) return;
  slider.stepUp(by);
  const turn = slider.valueAsNumber;
  for (const part of document.querySelectorAll("[data-first]")) {
    part.toggleAttribute("hidden", turn < part.dataset.first || turn > part.dataset.last);
  }
}

on("input", ".stepper", () => step(0));
on("click", "[data-step]", (button) => step(button.dataset.step));
