// Requests, and drawing their answers.

const csrfToken = () => document.cookie.match(`\\b${$("meta[name=csrf-cookie]").content}=(\\w+)`)?.[1];

on("htmx:configRequest", ({ detail }) => {
  detail.sent = editsSent(detail);
  if (detail.verb !== "post") return;
  detail.headers["X-CSRFToken"] = csrfToken();
  const { key, seen } = detail.elt.closest("[data-key]")?.dataset ?? {};
  const stay = detail.elt.closest("[data-stay]")?.closest("[data-source]").dataset.source;
  for (const [name, value] of Object.entries({ key, seen, next: stay })) {
    if (value && !detail.formData.has(name)) detail.formData.set(name, value);
  }
  renewFormToken(detail);
});

on("htmx:beforeSend", ({ detail }) => {
  inFlight += 1;
  if (!isRefresh(detail) && !detail.etc.waited) notify("");
  detail.xhr.addEventListener("loadend", () => finished(detail));
});

function finished(detail) {
  const { status } = detail.xhr;
  const failed = !status || status >= 400;
  inFlight -= 1;
  if (!inFlight) waiting.clear();
  emptyDialog();
  updateResting();
  if (isRefresh(detail)) refreshed(detail.requestConfig.elt, status);
  else if (failed) explain(detail.xhr);
  if (!failed) recovered();
  if (!failed) catchUp();
}

function refreshed(region, status) {
  // What it was about has gone, or is no longer this person's. Asking again would not help.
  const gone = [204, 403, 404].includes(status);
  setLost(!gone && (!status || status >= 400));
  if (gone && region.closest("#beside")) region.remove();
  else if (gone && region.id !== "live") dialog.close();
  else if (gone && status !== 204 && Date.now() - leftAt > LEAVING_MS) location.reload();
}

// An answer that leads to another page is not swapped in. What previews a form is done with too.
on("htmx:beforeOnLoad", ({ detail: { xhr, requestConfig } }) => {
  const onward = xhr.getResponseHeader("HX-Redirect");
  // The page that was left may be gone, and must not be reloaded over the one that is on its way.
  if (onward) leftAt = Date.now();
  if (requestConfig.verb !== "post" || !onward || onward.includes("next=")) return;
  markSaved(requestConfig.sent);
  $$("form[hx-trigger]").flatMap(editsIn).forEach(forget);
});

on("htmx:beforeSwap", ({ detail }) => {
  const { elt, verb } = detail.requestConfig;
  if (!detail.shouldSwap) return;
  if (verb === "post") answered(detail);
  else if (!isRefresh(detail) && detail.target === dialog) noteOpening(detail);
  // A button that redraws its form with the ticks dealt with.
  if ("unticks" in elt.dataset) editsIn(elt.form).forEach(forget);
  // A redraw of a dialog can arrive after it was closed.
  const late = (isRefresh(detail) || elt.closest("[data-stay]")) && detail.target === dialog && !dialog.open;
  if (late || mustHoldStill(detail)) detail.shouldSwap = false;
  if (!isRefresh(detail)) for (const menu of $$("details.menu[open]")) menu.open = false;
});

function answered({ requestConfig, target, serverResponse }) {
  const { elt, sent, triggeringEvent } = requestConfig;
  noteOwnChange(serverResponse);
  // A form that posts as it is typed in, and redraws something else, is only asking for a preview.
  if (!isTap(triggeringEvent) && !target.contains(elt)) sent.length = 0;
  markSaved(sent);
  if (target === dialog) return;
  if (dialog.contains(elt)) {
    markSaved(opening.carried);
    dialog.close();
  }
  if (elt.dataset.asks && matchMedia("(pointer: fine)").matches) focusNew(elt.dataset.asks);
  if (elt.dataset.done) setTimeout(notify, 0, elt.dataset.done, true);
  if ($$("#live [data-preview]").flatMap(editsIn).length) previewAgain();
}

/** An answer is drawn with the default choices, and so without the fields that other choices bring up. */
function previewAgain() {
  const values = previewed($("#live"));
  awaitsPreview = true;
  setTimeout(() => refresh($("#live"), values).then(() => (awaitsPreview = false)));
}

on("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig.verb === "post") reviewSaved(detail.requestConfig.sent.splice(0));
  if (detail.target === dialog && !isRefresh(detail)) opened(detail.requestConfig.elt);
  drawn();
});

/** To the field that a button brings up. Left on the button, a typed space would press it again. */
function focusNew(fields) {
  const before = $$(fields);
  setTimeout(() => $$(fields).find((field) => !before.includes(field))?.focus());
}

on("DOMContentLoaded", () => {
  if (scope) ifStorage(loadDrafts);
  reviewPageSent();
  drawn();
});

const release = $("#live")?.dataset.release;

function drawn() {
  // The server has been upgraded, and this page's styles and scripts no longer fit what it draws.
  if ($("#live")?.dataset.release !== release && !dialog.open) location.reload();
  for (const time of $$("time[datetime]")) {
    const style = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
  closeArchived();
  reviewRestored();
  restoreEdits();
  showDrafts();
  holdStill();
  updateResting();
  announce();
}

/** An archived campaign can be read, down to its items and saves, but offers no action. */
function closeArchived() {
  const parts = $("#live")?.dataset.archived;
  if (!parts) return;
  const acts = (each) => isPosting(each.form) || each.matches("[hx-post], [hx-get]:not(.slot, .opener)");
  const closed = $$(`:is(${parts}) :is(button, ${CONTROLS})`).filter(acts);
  for (const control of closed) if (!control.closest(".anytime")) control.disabled = true;
}
