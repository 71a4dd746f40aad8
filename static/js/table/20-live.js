// Staying live.

const SILENCE_MS = 25000; // The server says something every 10 seconds.
const PAUSE_MS = 300; // Longer than the gap between two keystrokes.
let newest = 0;
let stream, streamTimer, previewTimer, lostAt;

/** What is chosen in a region's [data-preview] parts. */
function previewed(region) {
  const values = dialog.contains(region) ? { ...opening.query } : {};
  for (const control of editsIn(region).filter((each) => each.closest("[data-preview]"))) {
    const { name, type, checked, value } = control;
    if (type === "checkbox") values[name] = ticked(region, name);
    else if (type !== "radio" || checked) values[name] = value;
  }
  return values;
}

function refresh(region, values = previewed(region)) {
  const source = region.dataset.source || location.pathname + location.search;
  return htmx.ajax("GET", source, { source: region, values }).catch(() => {});
}

function ticked(region, name) {
  const values = $$(`[name="${name}"]:checked`, region).map((box) => box.value);
  return values.length ? values : "";
}

function catchUp() {
  const regions = $$("#live[data-revision], dialog[open] > [data-revision], #beside > *");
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

// Free text bears on a preview only if it, or a wrapper inside its form, says so.
on("input", ({ target }) => {
  const part = target.closest("[data-preview]");
  if (!part || (isText(target) && part === target.form)) return;
  const region = target.closest("[data-revision], [data-source]");
  const typed = isText(target) || target.type === "number";
  clearTimeout(previewTimer);
  previewTimer = setTimeout(() => region.isConnected && refresh(region), typed ? PAUSE_MS : 0);
});
on("change", ({ target }) => target.closest("form[data-filter]")?.requestSubmit());
