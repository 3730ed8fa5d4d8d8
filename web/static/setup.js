// Setting up: the names, the house rules, and the players' word on the deal.

import { settingsIn } from "./forms.js";

export const surveying = () => ["setup", "deal"].includes(document.querySelector("main").dataset.stage);

export function setUp(command) {
  document.addEventListener("submit", ({ target }) => {
    if (target.id === "setup") command({ type: "start", settings: settingsIn(target) });
  });
  document.addEventListener("change", ({ target }) => {
    if (target.id === "first-row") command({ type: "choose_first_row", edge: target.value });
    if (target.name === "deck" || target.name === "blind") {
      const { deck, blind } = target.form.elements;
      command({ type: "choose_deck", deck: deck.value, study: blind.checked });
    }
  });
}
