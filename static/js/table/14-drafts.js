// Words outlive the page: a form that holds any is kept in the browser until it is saved or discarded.

const KEPT_MS = 7 * 24 * 3600 * 1000;
// The server names who is writing, and in which campaign. Nothing is stored from any other page.
const scope = $("#live")?.dataset.scope;
const PREFIX = `draft ${scope} `;

/** The label of a field that holds words. Dice and numbers have none, since they are for the moment. */
function wordsLabel(control) {
  if (!isText(control) || control.inputMode === "numeric" || !isPosting(control.form)) return undefined;
  return (control.labels[0]?.textContent ?? control.getAttribute("aria-label") ?? "").trim() || "Text";
}

const wordsOf = ({ edits }) => Object.values(edits).filter(({ label, value }) => label && value.trim());

function whereabouts(control) {
  const title = $("h1, h2", control.closest(".sheet, main") ?? control)?.textContent;
  return { page: location.pathname + location.search, title: title?.trim() };
}

function store(address, more = {}) {
  const draft = drafts.get(address);
  if (draft && !Object.keys(draft.edits).length) drafts.delete(address);
  if (!scope || !draft) return;
  draft.untouched = false;
  const kept = JSON.stringify({ ...draft, at: Date.now(), sent: false, ...more });
  ifStorage(() => (wordsOf(draft).length ? localStorage.setItem(PREFIX + address, kept) : localStorage.removeItem(PREFIX + address)));
}

function discard(address) {
  if (drafts.has(address)) drafts.get(address).edits = {};
  store(address);
}

function loadDrafts() {
  for (const [key, kept] of Object.entries(localStorage).filter(([key]) => key.startsWith("draft "))) {
    const draft = { ...JSON.parse(kept), restored: true, untouched: true };
    for (const edit of Object.values(draft.edits)) edit.unmet = true;
    if (Date.now() - draft.at > KEPT_MS) localStorage.removeItem(key);
    else if (key.startsWith(PREFIX)) drafts.set(key.slice(PREFIX.length), draft);
  }
}

/** A stored draft meets its form. It may have been saved after all, or its field may now be about something else. */
function reviewRestored() {
  for (const control of editsIn(document.body).filter((each) => isText(each) && editOf(each).unmet)) {
    const edit = Object.assign(editOf(control), { unmet: false });
    if (edit.value === control.defaultValue) forget(control);
    else if (!twinOf(control) && edit.was !== control.defaultValue) setAside(drafts.get(addressOf(control)), fieldOf(control));
    else {
      control.closest("details")?.setAttribute("open", "");
      // Whatever previews it must hear of it.
      setTimeout(() => control.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "restored" })));
    }
  }
}

function setAside({ edits }, field) {
  edits[`${field} aside`] = edits[field];
  delete edits[field];
}

// Another tab has saved or discarded what this one only found.
addEventListener("storage", ({ key, newValue }) => {
  const address = key?.startsWith(PREFIX) && key.slice(PREFIX.length);
  if (newValue === null && drafts.get(address)?.untouched) throwAway(address);
});
