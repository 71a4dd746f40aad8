// Showing what is not saved: a mark in its form, and above the page whatever has come back or has no form here.

let listed;
let awaitsPreview = false;

/** Choices go with their form. Words stay, to be copied. */
function dropGone(present) {
  for (const [address, draft] of drafts) {
    if (wordsOf(draft).length) continue;
    const here = present.filter((control) => addressOf(control) === address).map(fieldOf);
    for (const field of Object.keys(draft.edits)) if (!here.includes(field)) delete draft.edits[field];
    if (!here.length) drafts.delete(address);
  }
}

function showDrafts() {
  const present = editsIn(document.body);
  if (!awaitsPreview) dropGone(present);
  for (const mark of $$("[data-unsaved]")) mark.hidden = !editsIn(mark.closest("form")).length;
  const showing = new Set(present.map(editOf));
  const cards = [...drafts].map(([address, draft]) => describe(address, draft, showing)).filter(Boolean);
  if (listed !== (listed = JSON.stringify(cards))) $("#drafts").replaceChildren(...cards.map(drawDraft));
}

function describe(address, draft, showing) {
  const words = wordsOf(draft);
  const astray = words.filter((edit) => !showing.has(edit));
  if (!words.length || !(astray.length || draft.restored)) return null;
  const what = [draft.title, words.length === 1 && words[0].label].filter(Boolean).join(": ");
  const elsewhere = draft.page.split("?")[0] !== location.pathname;
  return { address, what, text: astray.map((edit) => edit.value).join("\n\n"), page: elsewhere && draft.page };
}

function drawDraft({ address, what, text, page }) {
  const card = $("#draft").content.firstElementChild.cloneNode(true);
  card.open = Boolean(text) && !page;
  $("summary span", card).textContent = what;
  Object.assign($("textarea", card), { value: text, hidden: !text });
  Object.assign($("a", card), { href: page || "", hidden: !page });
  Object.assign($("[name=copy]", card), { hidden: !text, onclick: () => copy($("textarea", card)) });
  $("[name=discard]", card).onclick = () => throwAway(address);
  return card;
}

function throwAway(address) {
  const forms = editsIn(document.body).filter((control) => addressOf(control) === address).map(({ form }) => form);
  discard(address);
  for (const form of forms) form?.reset();
  restoreEdits();
  showDrafts();
  if (forms.length && $("#live[data-revision]")) refresh($("#live"));
}

/** Plain HTTP has no clipboard API, but the older command works there. */
function copy(field) {
  field.select();
  notify(document.execCommand("copy") ? "Copied." : "It is selected. Copy it from here.", true);
}

on("click", ({ target }) => {
  if (target.closest("a")?.textContent.trim() === "Cancel") editsIn(document.body).forEach(forget);
});

// Going back, a browser refills the controls as they were left, over figures that were drawn from others.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type === "navigate") return;
  setTimeout(() => {
    if (persisted) drafts.clear();
    if (persisted) ifStorage(loadDrafts);
    for (const form of $$("form").filter((each) => !isPosting(each) || each.closest("#live"))) form.reset();
    drawn();
  });
});
