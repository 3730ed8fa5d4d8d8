// Back must close a dialog, not leave the game. The step added for that outlives it, and is then passed over.

export function openDialog(dialog) {
  if (!dialog.open) dialog.showModal();
  if (!history.state?.dialog) history.pushState({ dialog: true }, "");
}

addEventListener("popstate", () => {
  if (history.state?.dialog) return;
  const open = document.querySelectorAll("dialog[open]");
  open.forEach((dialog) => dialog.close());
  if (!open.length) history.back();
});
