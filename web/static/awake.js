// Keeps the screen on. The lock lapses whenever the page is hidden, and plain HTTP has none.

let wanted = false;
let lock = null;
let asking = false;
let everGranted = false;

export function stayAwake() {
  wanted = true;
  if (!asking) request();
}

export function maySleep() {
  wanted = false;
  lock?.release();
  lock = null;
}

// Safari grants a page's first lock only just after a tap, and later ones freely.
export const needsTap = () => Boolean(navigator.wakeLock) && !everGranted && !asking;

const held = () => lock && !lock.released;

async function request() {
  if (document.hidden || held()) return;
  asking = true;
  const granted = await navigator.wakeLock?.request("screen").catch(() => null);
  asking = false;
  everGranted ||= Boolean(granted);
  if (wanted && !held()) lock = granted;
  else granted?.release();
}

document.addEventListener("click", () => everGranted || request());
document.addEventListener("visibilitychange", () => wanted && request());
