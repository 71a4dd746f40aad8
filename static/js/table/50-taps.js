// Taps and keys.

function rest(button) {
  const wake = () => (inFlight ? setTimeout(wake, 50) : button.removeAttribute("aria-disabled"));
  button.setAttribute("aria-disabled", "true");
  setTimeout(wake, REST_MS);
}

on("click", (event) => {
  const button = event.target.closest("[data-rest]");
  if (!button) return;
  if (!button.hasAttribute("aria-disabled")) return rest(button);
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

on("click", ({ target }) => {
  if (target.closest("[data-close]") && mayClose()) dialog.close();
  if (target.id === "notice") notify("");
  if (target.matches("input[readonly]")) target.select();
  if (target.matches("[data-print]")) print();
  for (const menu of $$("details.menu[open]")) menu.open = menu.contains(target);
});

function mayClose() {
  const written = editsIn(dialog).some((control) => control.type === "textarea" && control.value.trim());
  return !written || confirm("Close this, and lose what you have written?");
}
dialog.addEventListener("cancel", (event) => mayClose() || event.preventDefault());

// A tap outside closes a dialog, unless it is the second of the double tap that opened it.
dialog.addEventListener("pointerdown", ({ target }) => {
  const settled = performance.now() - openedAt > REST_MS;
  if (target === dialog && settled && !editsIn(dialog).length) dialog.close();
});

// Not before its requests are answered: htmx drops those of an element that has gone.
function emptyDialog() {
  if (!dialog.open && !inFlight) dialog.replaceChildren();
}
dialog.addEventListener("close", emptyDialog);

on("keydown", (event) => {
  if (event.key === "Escape") for (const menu of $$("details.menu")) menu.open = false;
  const typing = event.target.matches("input, textarea, select");
  if (typing || dialog.open || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key?.toUpperCase();
  const button = $$("[aria-keyshortcuts]").find((each) => each.getAttribute("aria-keyshortcuts") === key);
  if (button) event.preventDefault();
  button?.click();
});
