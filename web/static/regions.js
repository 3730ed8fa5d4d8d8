// Puts the server's HTML on the page. Only what differs is touched, so focus, typing and what is unfolded all stay.

const STALE_MS = 3000;

// Cards that were face up a while ago are hidden ones now, so a view that has stopped must not linger.
export function markFresh(element) {
  clearTimeout(element.staleTimer);
  element.classList.remove("stale");
  element.staleTimer = setTimeout(() => element.classList.add("stale"), STALE_MS);
}

export function swap(region, html) {
  if (!region) return;
  const draft = document.createRange();
  draft.selectNodeContents(region);
  mendChildren(region, draft.createContextualFragment(html));
}

// A button that does something else is another button: a tap or a key meant for the old one must not land on it.
const nameOf = (node) => node.nodeName + (node.id || node.name || node.src || JSON.stringify(node.dataset));

function mendChildren(old, fresh) {
  const spare = [...old.children];
  const wanted = [...fresh.childNodes].map((node) => {
    const at = spare.findIndex((each) => nameOf(each) === nameOf(node));
    return at < 0 ? node : mend(spare.splice(at, 1)[0], node);
  });
  for (const node of [...old.childNodes]) if (!wanted.includes(node)) node.remove();
  wanted.forEach((node, at) => node === old.childNodes[at] || old.insertBefore(node, old.childNodes[at]));
}

function mend(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  const beingTyped = old === document.activeElement && old.value !== old.defaultValue;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    // Once a field has been touched, it no longer follows its attributes.
    if (name === "checked" || name === "selected") old[name] = value !== null;
    if (name === "value" && !beingTyped) old.value = fresh.value;
  }
  mendChildren(old, fresh);
  return old;
}
