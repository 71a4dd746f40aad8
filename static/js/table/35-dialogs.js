// Dialogs.

// The query that opened the dialog, and the page's edits that `hx-include` carried into it.
let opening = { query: {}, carried: [] };
let openedAt = 0;
let pressedOutside = false;

function noteOpening({ xhr, requestConfig }) {
  const query = Object.fromEntries(new URL(xhr.responseURL).searchParams);
  opening = { query, carried: requestConfig.sent };
}

function opened(by) {
  if (!dialog.open) {
    dialog.showModal();
    openedAt = performance.now();
  }
  // On a touch screen, focus would put a keyboard over the form.
  const inputs = "form[method] :is([type=text], [type=radio]:checked, textarea), .searching input";
  const first = matchMedia("(pointer: fine)").matches && !by.closest("[data-stay]") ? $(inputs, dialog) : null;
  const invalid = $("[aria-invalid]", dialog);
  (invalid ?? first)?.focus();
  if (!invalid && first?.type === "text") first.select();
}

/** Closing a dialog by hand gives up what is typed in it, unless that is on its way to the server. */
function dismiss() {
  const edits = editsIn(dialog).filter(({ form }) => !form?.matches(".htmx-request"));
  const written = edits.some((control) => control.type === "textarea" && control.value.trim());
  if (written && !confirm("Close this, and lose what you have written?")) return;
  edits.forEach(forget);
  dialog.close();
}

on("click", ({ target }) => target.closest("[data-close]") && dismiss());
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  dismiss();
});

// A tap outside closes it. On the click and no sooner, or the click would land on the page beneath.
dialog.addEventListener("pointerdown", ({ target }) => {
  pressedOutside = target === dialog && performance.now() - openedAt > DOUBLE_MS;
});
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog && pressedOutside && !editsIn(dialog).length) dialog.close();
});

// Not before its requests are answered: htmx drops those of an element that has gone.
function emptyDialog() {
  if (dialog.open || inFlight || !dialog.firstChild) return;
  dialog.replaceChildren();
  showDrafts();
}
dialog.addEventListener("close", () => {
  emptyDialog();
  updateResting();
});
