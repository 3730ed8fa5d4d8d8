// Keeps the screen on. The lock lapses whenever the page is hidden, and plain HTTP has none.

let lock = null;
let asking = false;

export async function stayAwake() {
  if (asking || document.hidden || (lock && !lock.released)) return;
  asking = true;
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
  asking = false;
}

export function maySleep() {
  lock?.release();
  lock = null;
}
