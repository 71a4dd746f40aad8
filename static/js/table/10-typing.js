// What is typed or chosen survives a redraw.
// An edit belongs to a field of a form's address, never to an element: a redraw reuses elements for other things.

// By address: { edits, page, title, at }. An edit has its `value`, what the field `was`, and the `base` of its twin.
const drafts = new Map();
const CONTROLS = "select, textarea, input:not([type=hidden], [type=password], [type=file], [readonly])";
const STAMP = ["csrfmiddlewaretoken", "key", "seen"];

function addressOf(control) {
  const { form } = control;
  const source = control.closest("[data-source]")?.dataset.source ?? location.pathname;
  return form?.getAttribute("hx-post") || form?.getAttribute("action") || source;
}

/** Forms may share an address. Then an id, or failing that what they hide, tells their fields apart. */
function fieldOf({ name, id, type, value, form }) {
  if (id && type !== "radio") return `${name}#${id}`;
  const hidden = form ? $$("[type=hidden]:not([name^=initial-], [name=shown], [name=wording])", form) : [];
  const about = hidden.filter((each) => !STAMP.includes(each.name)).map((each) => each.value.slice(0, 40));
  return [name, type === "checkbox" ? value : "", ...about].join("#");
}

const editOf = (control) => drafts.get(addressOf(control))?.edits[fieldOf(control)];
const editsIn = (within) => [within, ...$$(CONTROLS, within)].filter((each) => each.matches(CONTROLS) && editOf(each));
const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
// The server merges an edit with others' by the value that it began from, which this hidden input holds.
const twinOf = ({ form, name }) => form?.elements[`initial-${name}`];

function noteEdit(control) {
  const address = addressOf(control);
  if (!drafts.has(address)) drafts.set(address, { edits: {}, ...whereabouts(control) });
  const begun = { was: control.defaultValue, base: twinOf(control)?.value, label: wordsLabel(control) };
  const edit = (drafts.get(address).edits[fieldOf(control)] ??= begun);
  edit.value = valueOf(control);
  if (isText(control) && edit.value === edit.was) forget(control);
  else store(address);
}

function forget(control) {
  const address = addressOf(control);
  delete drafts.get(address)?.edits[fieldOf(control)];
  store(address);
}

function reset(control) {
  forget(control);
  if (isText(control)) control.value = control.defaultValue;
  else control.checked = control.defaultChecked;
}

on("input", ({ target, detail }) => {
  if (!target.matches(CONTROLS) || detail === "restored") return;
  // Once a form is begun, a redraw must not change whom it is about.
  const anchors = target.form ? $$("[data-anchor]", target.form) : [];
  [target, ...anchors].forEach(noteEdit);
  if (target.type === "radio") $$(`[data-goes-with="${target.name}"] input:not([type=radio])`).forEach(reset);
  showDrafts();
});

function restoreEdits() {
  for (const control of editsIn(document.body)) {
    if (!editOf(control)) continue;
    const { value, base } = editOf(control);
    const offered = !control.options || [...control.options].some((option) => option.value === value);
    if (control.type === "radio" && control.disabled && control.value === value) reset(control);
    else if (control.type === "checkbox") control.checked = value;
    else if (control.type === "radio") control.checked ||= control.value === value;
    else if (offered && control.value !== value) control.value = value;
    if (twinOf(control) && base !== undefined) twinOf(control).value = base;
  }
}

// A field that is being typed in is left alone, so that its caret stays where it is.
const isBeingTyped = (node) => node.matches?.(CONTROLS) && !node.matches("select, [type=radio], [type=checkbox]") && editOf(node);

Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated(name, node) {
    if (name === "open" || (name === "aria-disabled" && resting.has(node))) return false;
    return !(name === "value" && isBeingTyped(node));
  },
  afterNodeMorphed(node, fresh) {
    if (node.tagName === "INPUT" && isBeingTyped(node)) node.defaultValue = fresh.defaultValue;
  },
});
