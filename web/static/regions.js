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
  if (region.querySelector("#setup")) return mend(region, draft.content);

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

// The form comes back after each change, while the next is being made, so it is mended and not replaced.
function mend(old, fresh) {
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [at, node] of news.entries()) {
    if (olds[at]?.nodeName !== node.nodeName) old.insertBefore(node, olds[at] ?? null);
    else if (node instanceof Element) mendElement(olds[at], node);
    else if (olds[at].data !== node.data) olds[at].data = node.data;
  }
  for (const [at, node] of olds.entries()) if (news[at]?.nodeName !== node.nodeName) node.remove();
}

function mendElement(old, fresh) {
  const beingTyped = old === document.activeElement && old.value !== old.defaultValue;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
    // Once a field has been touched, it no longer follows its attributes.
    if (name === "checked" || name === "selected") old[name] = fresh.hasAttribute(name);
    if (name === "value" && !beingTyped) old.value = fresh.value;
  }
  mend(old, fresh);
}

function nameOf(control) {
  const { ruling, command, sheet } = control.dataset;
  return control.id || control.name || ruling || command || sheet || control.textContent.replace(/\d/g, "");
}
