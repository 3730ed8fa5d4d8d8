// Keeps the camera's QR code true while it is shown: addresses come and go, and a phone may fail to get through.

import { $, setText } from "./page.js";
import { swap } from "./regions.js";
import { ask, repeat } from "./requests.js";

let shownAt = null;

repeat(500, async () => {
  const invitation = $("#invitation");
  shownAt = invitation?.offsetParent ? (shownAt ?? Date.now()) : null;
  if (!shownAt) return;
  await ask(`/phones/invitation?shown_s=${Math.floor((Date.now() - shownAt) / 1000)}`, "text").then(
    (html) => swap(invitation, html),
    (error) => setText(invitation, error.refusal ?? ""),
  );
});
