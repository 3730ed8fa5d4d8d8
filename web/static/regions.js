// Swaps server-rendered HTML into the page without losing the keyboard's place, what is being typed or what is unfolded.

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

  const active = region.contains(document.activeElement) ? document.activeElement : null;
  const focused = active && nameOf(active);
  const unfolded = [...region.querySelectorAll("details[open] > summary")].map(nameOf);
  // A field that has the keyboard is left where it is: replacing it would close a phone's, and send half a name.
  if (active?.type === "text" && graft(region, draft.content, active)) return reopen(region, unfolded);
  region.replaceChildren(draft.content);
  reopen(region, unfolded);
  if (focused) {
    const controls = [...region.querySelectorAll("button, select, input, summary, a")];
    controls.find((control) => nameOf(control) === focused)?.focus({ preventScroll: true });
  }
}

function reopen(region, unfolded) {
  for (const summary of region.querySelectorAll("summary")) {
    summary.parentElement.open = unfolded.includes(nameOf(summary));
  }
}

// Replaces everything round `field`, if the draft has such a field at the same depth.
function graft(region, draft, field) {
  const twin = [...draft.querySelectorAll("input")].find((input) => input.name === field.name);
  const line = (node, top) => (node === top ? [] : [node, ...line(node.parentNode, top)]);
  const [olds, news] = [line(field, region), twin ? line(twin, draft) : []];
  if (olds.length !== news.length) return false;
  for (const [depth, old] of olds.entries()) {
    const siblings = [...news[depth].parentNode.childNodes];
    const at = siblings.indexOf(news[depth]);
    for (const stale of [...old.parentNode.childNodes]) if (stale !== old) stale.remove();
    old.before(...siblings.slice(0, at));
    old.after(...siblings.slice(at + 1));
    if (old.className !== news[depth].className) old.className = news[depth].className;
  }
  if (field.value === field.defaultValue) field.value = twin.value;
  field.defaultValue = twin.defaultValue;
  return true;
}

function nameOf(control) {
  const { ruling, command, sheet } = control.dataset;
  return control.id || control.name || ruling || command || sheet || control.textContent.replace(/\d/g, "");
}
