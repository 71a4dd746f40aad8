// Nothing is tapped by mistake because someone else acted.
// What is under the pointer in the feed stays there while new results come in above it. And a control that has
// just come to a spot, through a redraw that this person did not ask for, rests until they can have seen it.

const SEEN_MS = 400;
const HOLD_MS = 3000;
let placed = new Set();
let movedAt = 0;
let pointed, held, holdTimer;
const moved = new Set();

const TAPPABLE = `#live :is(${BUTTONS}, .target, .pick)`;

function placeOf(control) {
  const { x, y } = control.getBoundingClientRect();
  const job = jobOf(control.matches("label") ? (control.control ?? control) : control);
  return [job, Math.round(x), Math.round(y)].join();
}

const hasJustMoved = (target) => Date.now() - movedAt < SEEN_MS && moved.has(target.closest(TAPPABLE));

function releaseFeed() {
  held = null;
  $("#feed > ol")?.style.removeProperty("padding-bottom");
  $("#feed")?.scrollTo({ top: 0 });
}

function notePointer({ target }) {
  pointed = { id: target.closest?.("#feed li")?.id, at: Date.now() };
  if (!held) return;
  clearTimeout(holdTimer);
  if (pointed.id) holdTimer = setTimeout(releaseFeed, HOLD_MS);
  else releaseFeed();
}

on("pointermove", notePointer);
on("pointerdown", notePointer);

on("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "live") return;
  const isNews = isRefresh(detail) && Number(detail.target.dataset.revision) < newest;
  placed = new Set(isNews ? $$(TAPPABLE).map(placeOf) : []);
  const result = isNews && pointed?.id && Date.now() - pointed.at < HOLD_MS && $(`#${pointed.id}`);
  if (result) held = { id: result.id, top: result.getBoundingClientRect().top };
  else if (isNews || !isRefresh(detail)) releaseFeed();
});

/** After each redraw. */
function holdStill() {
  const result = held && $(`#${held.id}`);
  if (result) {
    $("#feed > ol").style.paddingBottom = `${$("#feed").clientHeight}px`;
    $("#feed").scrollTop += result.getBoundingClientRect().top - held.top;
    clearTimeout(holdTimer);
    holdTimer = setTimeout(releaseFeed, HOLD_MS);
  }
  if (!placed.size) return;
  moved.clear();
  for (const control of $$(TAPPABLE)) if (!placed.has(placeOf(control))) moved.add(control);
  placed.clear();
  movedAt = Date.now();
}

on("click", (event) => {
  // A click with no count is a key's, and the focus has moved with its control.
  if (!event.detail || !hasJustMoved(event.target)) return;
  stop(event);
  notify("Someone else changed this just as you tapped, so nothing was done.", true);
}, { capture: true });
