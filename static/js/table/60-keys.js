// Keys. A button names its own with aria-keyshortcuts.

/** A field for dice has no use for a letter, so its form's shortcuts work from it. */
function takesKey(control, key, button) {
  if (!control.matches("textarea, select, input:not([type=checkbox], [type=radio])")) return false;
  return !(control.inputMode === "numeric" && /^[A-Z]$/.test(key) && control.form === button.form);
}

on("keydown", (event) => {
  if (event.key === "Escape") for (const menu of $$("details.menu")) menu.open = false;
  // A key that is held down presses a button once.
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
  if ($(".help[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key?.toUpperCase();
  const button = $$("[aria-keyshortcuts]", dialog.open ? dialog : document).find((each) => each.getAttribute("aria-keyshortcuts") === key);
  if (!button || takesKey(event.target, key, button)) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
