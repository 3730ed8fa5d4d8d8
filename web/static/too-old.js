// No module, and no new syntax, since it must run in the very browsers that cannot run the rest.

document.getElementById("too-old").hidden = Boolean(
  window.HTMLDialogElement && window.CSS && CSS.supports("height", "1dvh") && CSS.supports("selector(:has(a))")
);
