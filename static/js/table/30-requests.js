// Requests.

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
  503: "The database is not answering. Check that it went through once it is back.",
};
const OUTAGES = [0, 502, 503, 504];

function explain(xhr) {
  const told = decodeURIComponent(xhr.getResponseHeader("X-Notice") ?? "");
  notify(told || (FAILURES[xhr.status] ?? `That failed (error ${xhr.status}). Check that it went through.`));
  outage = OUTAGES.includes(xhr.status);
  if (outage) setTimeout(probe, 2000);
}

/** The stream may outlive an outage, so only a fetch can tell that it is over. */
function probe() {
  if (!outage || !$("#live[data-revision]")) return;
  if (!inFlight) refresh($("#live"));
  setTimeout(probe, 2000);
}

function finished(detail) {
  const { status } = detail.xhr;
  const failed = !status || status >= 400;
  inFlight -= 1;
  emptyDialog();
  if (detail.requestConfig.elt.id === "live" && status === 404) location.reload();
  else if (isRefresh(detail)) setLost(failed);
  else if (failed) explain(detail.xhr);
  if (outage && !failed) notify("The server is back, and this page is up to date.", true);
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
  const { formData } = detail.requestConfig;
  const carried = editsIn($("#live") ?? elt).filter(({ name, value }) => formData.get(name) === value);
  if (detail.target === dialog) {
    forgetEdits(dialog);
    const query = Object.fromEntries(new URL(detail.xhr.responseURL).searchParams);
    if (verb === "get") opening = { query, carried };
  } else if (dialog.contains(elt)) {
    dialog.close();
    opening.carried.forEach(forgetEdits);
  } else if (verb === "post") [elt.closest("form") ?? elt, ...carried].forEach(forgetEdits);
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
