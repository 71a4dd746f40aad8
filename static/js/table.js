// What htmx leaves to us: staying live, keeping what is typed, dialogs, and saying what went wrong.
// The Content-Security-Policy forbids inline script, so the markup asks for all this by data-*.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (name, handler, options) => document.addEventListener(name, handler, options);

const REST_MS = 400; // A turn returns faster than a double click.
const SILENCE_MS = 25000; // The server says something every 10 seconds.
const dialog = $("#dialog");
let inFlight = 0;
let openedAt = 0;

// ---- What is being typed survives a redraw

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

// ---- Staying live

let newest = 0;
let stream, streamTimer, lostAt;

/** Fetch a region again. What is chosen in its [data-preview] parts goes along. */
function refresh(region) {
  const values = {};
  for (const control of edited.keys()) {
    if (!region.contains(control) || !control.closest("[data-preview]")) continue;
    if (control.type === "checkbox") values[control.name] = control.checked ? "on" : "";
    else if (control.type !== "radio" || control.checked) values[control.name] = control.value;
  }
  const source = region.dataset.source || location.pathname + location.search;
  htmx.ajax("GET", source, { source: region, values }).catch(() => {});
}

function catchUp() {
  const regions = $$("#live[data-revision], dialog[open] > [data-revision]");
  const stale = regions.find((region) => Number(region.dataset.revision) < newest);
  if (stale && !inFlight) refresh(stale);
}

function setLost(lost) {
  lostAt = lost ? (lostAt ?? new Date()) : null;
  const since = lostAt?.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  const text = lost ? `No connection since ${since}. This page will catch up by itself.` : "";
  if ($("#offline").textContent !== text) $("#offline").textContent = text;
  document.body.classList.toggle("lost", lost);
}

function hangUp() {
  clearTimeout(streamTimer);
  stream?.close();
}

/** The fetch tells a lost server from a lost seat, and is the slow poll where streams cannot run. */
function retry() {
  hangUp();
  streamTimer = setTimeout(listen, 2000 + Math.random() * 1000);
  if (!inFlight) refresh($("#live"));
}

function listen() {
  hangUp();
  const address = $("#live")?.dataset.stream;
  // A browser allows six streams to a host, so a hidden page gives its own up.
  if (!address || document.hidden) return;
  stream = new EventSource(address);
  streamTimer = setTimeout(retry, SILENCE_MS);
  stream.onerror = retry;
  stream.addEventListener("revoked", retry);
  stream.onmessage = ({ data }) => {
    clearTimeout(streamTimer);
    streamTimer = setTimeout(retry, SILENCE_MS);
    const restored = Number(data) < newest;
    newest = Number(data);
    setLost(false);
    if (restored) refresh($("#live"));
    else catchUp();
  };
}

on("visibilitychange", listen);
addEventListener("pageshow", listen);
addEventListener("pagehide", hangUp);
addEventListener("online", listen);
addEventListener("offline", () => setLost(true));

on("input", ({ target }) => {
  if (!target.closest("[data-preview]") || target.name === "faces") return;
  refresh(target.closest("[data-revision], [data-source]"));
});
on("change", ({ target }) => target.closest("form[data-filter]")?.requestSubmit());

// ---- Requests

const isRefresh = ({ requestConfig }) => requestConfig.elt.matches("#live, .sheet");

on("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.headers["X-CSRFToken"] = document.cookie.match(/\bcsrftoken=(\w+)/)?.[1];
  const { key, seen } = detail.elt.closest("[data-key]").dataset;
  const stay = detail.elt.closest("[data-stay]")?.closest("[data-source]").dataset.source;
  for (const [name, value] of Object.entries({ key, seen, next: stay })) {
    if (value && !detail.formData.has(name)) detail.formData.set(name, value);
  }
});

on("htmx:beforeSend", ({ detail }) => {
  inFlight += 1;
  if (!isRefresh(detail)) notify("");
  detail.xhr.addEventListener("loadend", () => finished(detail));
});

const FAILURES = {
  0: "No answer from the server. Check that it went through once the connection is back.",
  403: "That is not allowed. If it should be, reload the page.",
  404: "That is no longer there.",
  413: "That is too large to send.",
  502: "The server is not answering. Check that it went through once it is back.",
  503: "The database is not answering, so nothing was done. Try again in a moment.",
};

function finished(detail) {
  const { status } = detail.xhr;
  const failed = !status || status >= 400;
  inFlight -= 1;
  emptyDialog();
  if (detail.requestConfig.elt.id === "live" && status === 404) location.reload();
  else if (isRefresh(detail)) setLost(failed);
  else if (failed) notify(FAILURES[status] ?? `That failed (error ${status}). Try again.`);
  // A dialog about something that has gone is refused. Asking again would not help.
  if (isRefresh(detail) && status === 204) dialog.close();
  else if (!failed) catchUp();
}

on("refused", ({ detail }) => notify(detail.text));

on("htmx:beforeSwap", ({ detail }) => {
  const { elt, verb } = detail.requestConfig;
  // A redraw of a dialog can arrive after it was closed.
  const redraw = isRefresh(detail) || elt.closest("[data-stay]");
  if (redraw && detail.target === dialog && !dialog.open) detail.shouldSwap = false;
  if (!detail.shouldSwap || isRefresh(detail)) return;
  if (detail.target === dialog) forgetEdits(dialog);
  else if (dialog.contains(elt)) dialog.close();
  else if (verb === "post") forgetEdits(elt.closest("form") ?? elt);
  if (elt.dataset.done && detail.target !== dialog) setTimeout(notify, 0, elt.dataset.done, true);
  for (const menu of $$("details.menu[open]")) menu.open = false;
  // The answer is drawn with the default choices, and not the ones still showing.
  const chosen = [...edited.keys()].some((control) => control.closest("#live [data-preview]"));
  if (chosen && detail.target !== dialog) setTimeout(() => refresh($("#live")));
});

on("htmx:afterSwap", ({ detail }) => {
  if (detail.target === dialog && !isRefresh(detail)) opened();
  drawn();
});
on("DOMContentLoaded", drawn);

function opened() {
  if (!dialog.open) {
    dialog.showModal();
    openedAt = performance.now();
  }
  // On a touch screen, focus would put a keyboard over the form.
  const inputs = "form[method] :is([type=text], [type=radio]:checked, textarea)";
  const first = matchMedia("(pointer: fine)").matches ? $(inputs, dialog) : null;
  const invalid = $("[aria-invalid]", dialog);
  (invalid ?? first)?.focus();
  if (!invalid && first?.type === "text") first.select();
}

function drawn() {
  for (const time of $$("time[datetime]")) {
    const style = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
  markUnsaved();
  announce();
}

// ---- Telling people

let lastSaid, noticeTimer;

function announce() {
  const said = $$("[data-announce]").map((node) => node.textContent.trim()).join(" ");
  if (lastSaid !== undefined && said !== lastSaid) $("#announcer").textContent = said;
  lastSaid = said;
}

/** A dialog covers the page, so it has a notice of its own. */
function notify(text, good = false) {
  clearTimeout(noticeTimer);
  for (const notice of $$(".notice")) notice.textContent = "";
  const notice = (dialog.open && $(".notice", dialog)) || $("#notice");
  notice.classList.toggle("good", good);
  notice.textContent = text;
  if (good) noticeTimer = setTimeout(notify, 2500, "");
}

// ---- Taps and keys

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
