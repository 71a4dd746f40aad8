// What is being typed survives a redraw.

const edited = new Map();

function noteEdit({ target }) {
  const group = target.type === "radio" ? $$(`[name="${target.name}"]`, target.form) : [target];
  // Once a form is begun, a redraw must not change whom it is about.
  const anchors = target.form ? $$("[data-anchor]", target.form) : [];
  for (const control of [...group, ...anchors]) edited.set(control, control.value);
  markUnsaved();
}
on("input", noteEdit);
on("change", noteEdit);

const editsIn = (within) => [...edited.keys()].filter((control) => within.contains(control));

function markUnsaved() {
  for (const mark of $$("[data-unsaved]")) mark.hidden = !editsIn(mark.closest("form")).length;
}

function forgetEdits(within) {
  for (const control of edited.keys()) {
    const done = within.contains(control) && !("keep" in control.dataset);
    if (done || !control.isConnected) edited.delete(control);
  }
}

Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated(name, node) {
    if (name === "open" || name === "aria-disabled") return false;
    return !(edited.has(node) && (name === "value" || name === "checked"));
  },
  afterNodeMorphed(node) {
    const offered = (option) => option.value === edited.get(node);
    if (node.options && [...node.options].some(offered)) node.value = edited.get(node);
  },
});
