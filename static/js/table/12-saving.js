// What becomes of edits when their form is sent.

// A dialog that has closed is done with, though it still holds the errors of an earlier try.
const hasErrors = (form) => form && !form.closest("dialog:not([open])") && $(".errorlist, [aria-invalid=true], [role=alert]:not(:empty)", form);
const controlAt = (address, field) => $$(CONTROLS).find((each) => addressOf(each) === address && fieldOf(each) === field);

/** The edits that a request takes along: its form's, and those of controls that `hx-include` names. */
function editsSent({ elt, verb, formData }) {
  // Undo may stand in a form, but has no use for what is typed there.
  const form = (verb === "post" && !elt.matches(".undo") && elt.closest("form")) || undefined;
  const included = (control) => elt.closest("[hx-include]") && formData.get(control.name) === control.value;
  return editsIn(document.body)
    .filter((control) => (control.form === form || control === elt || included(control)) && !("keep" in control.dataset))
    .map((control) => {
      const value = isText(control) ? (formData.get(control.name) ?? control.value) : editOf(control).value;
      return { address: addressOf(control), field: fieldOf(control), value, was: editOf(control).was };
    });
}

/** The server has these. Where typing has gone on since, it now begins from the text that was sent. */
function markSaved(sent) {
  for (const { address, field, value } of sent) {
    const [edits, control] = [drafts.get(address)?.edits ?? {}, controlAt(address, field)];
    const twin = control && isText(control) && twinOf(control);
    if (twin) twin.value = value;
    if (edits[field]?.value === value) delete edits[field];
    else if (edits[field] && isText(control ?? {})) Object.assign(edits[field], { was: value, base: twin?.value });
    store(address);
  }
}

/** Once the answer is drawn: a form sent back with errors is still unsaved, and one that empties keeps only what is new. */
function reviewSaved(sent) {
  for (const { address, field, value, was } of sent) {
    const control = controlAt(address, field);
    const edit = control && editOf(control);
    if (hasErrors(control?.form)) keepRefused(control, was);
    else if (edit && isText(control) && !control.defaultValue && edit.value.startsWith(value)) {
      Object.assign(edit, { value: edit.value.slice(value.length).trimStart(), was: "" });
      store(address);
    }
  }
}

function keepRefused(control, was) {
  const address = addressOf(control);
  const chosen = control.type === "radio" ? $(`[name="${control.name}"]:checked`, control.form) : control;
  if (!chosen) return;
  if (!drafts.has(address)) drafts.set(address, { edits: {}, ...whereabouts(control) });
  const edit = (drafts.get(address).edits[fieldOf(control)] ??= { value: valueOf(chosen), label: wordsLabel(control) });
  Object.assign(edit, { was, base: twinOf(control)?.value });
  store(address);
}

// A form that is a whole page learns how it fared only from the page that follows.
on("submit", ({ target, defaultPrevented }) => {
  const [control] = defaultPrevented ? [] : editsIn(target);
  if (control) store(addressOf(control), { sent: true });
});

function reviewPageSent() {
  const answered = performance.getEntriesByType("navigation")[0]?.type !== "back_forward";
  for (const [address, { sent, page, edits }] of [...drafts]) {
    if (!sent || !answered || document.referrer !== location.origin + page) continue;
    discard(address);
    reviewSaved(Object.entries(edits).map(([field, edit]) => ({ address, field, ...edit })));
  }
}
