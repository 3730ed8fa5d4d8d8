// Steps through a finished game. Each part says from which turn to which it shows.

function show(replay) {
  const turn = Number(replay.querySelector("input").value);
  for (const part of replay.querySelectorAll("[data-first]")) {
    part.toggleAttribute("hidden", turn < Number(part.dataset.first) || turn > Number(part.dataset.last));
  }
}

document.addEventListener("input", (event) => {
  const replay = event.target.closest(".replay");
  if (replay) show(replay);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  const replay = button.closest(".replay");
  replay.querySelector("input").stepUp(Number(button.dataset.step));
  show(replay);
});
