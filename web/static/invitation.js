// Keeps the camera's QR code true while it is shown: addresses come and go, and a phone may fail to get through.

import { swap } from "./regions.js";
import { Refusal, ask, sleep } from "./requests.js";

const EVERY_MS = 500;

async function follow() {
  let shownAt = null;
  for (;;) {
    const invitation = document.querySelector("#invitation");
    if (invitation?.offsetParent) {
      shownAt ??= Date.now();
      try {
        swap(invitation, await ask(`/phones/invitation?shown_s=${Math.floor((Date.now() - shownAt) / 1000)}`, "text"));
      } catch (error) {
        swap(invitation, "");
        if (error instanceof Refusal) invitation.textContent = error.message;
      }
    } else {
      shownAt = null;
    }
    await sleep(EVERY_MS);
  }
}

follow();
