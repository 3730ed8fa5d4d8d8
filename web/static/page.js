// Small things that every script needs.

export const $ = (selector) => document.querySelector(selector);

// Listens on the document, so that it holds for whatever the server sends later.
export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest(selector);
    if (element) act(element, event);
  });
}

export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

export const fieldsOf = (form) => Object.fromEntries(new FormData(form));

// Stores the value, if one is given. Where storage is blocked, a choice holds until the page is closed.
export function remembered(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}
