// Swaps server-rendered HTML into the page without losing the keyboard's place or what is unfolded.

const STALE_MS = 3000;
const shown = new WeakMap();
const staleTimers = new WeakMap();

export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

// Cards that were face up a while ago are hidden ones now, so a view that has stopped must not linger.
export function markFresh(element) {
  clearTimeout(staleTimers.get(element));
  element.classList.remove("stale");
  staleTimers.set(element, setTimeout(() => element.classList.add("stale"), STALE_MS));
}

// What the server sent with the page need not be swapped, unless the first poll differs from it.
export function adopt(region) {
  shown.set(region, region.innerHTML);
}

export function swap(region, html) {
  const draft = document.createElement("template");
  draft.innerHTML = html;
  if (shown.get(region) === draft.innerHTML) return;
  shown.set(region, draft.innerHTML);

  const focused = region.contains(document.activeElement) ? nameOf(document.activeElement) : null;
  const unfolded = [...region.querySelectorAll("details[open] > summary")].map(nameOf);
  region.replaceChildren(draft.content);
  for (const summary of region.querySelectorAll("summary")) {
    summary.parentElement.open = unfolded.includes(nameOf(summary));
  }
  if (focused) {
    const controls = [...region.querySelectorAll("button, select, input, summary, a")];
    controls.find((control) => nameOf(control) === focused)?.focus({ preventScroll: true });
  }
}

function nameOf(control) {
  const { ruling, command, sheet } = control.dataset;
  return control.id || control.name || ruling || command || sheet || control.textContent.replace(/\d/g, "");
}
