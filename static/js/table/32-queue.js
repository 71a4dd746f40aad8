// A tap that comes while a request is under way waits its turn, and then does what it was made for.
// htmx queues it, but would read its values late, from an element that a redraw may have changed or removed.

const waiting = new Map(); // Each request's options, and its element.
let ownChange = 0; // The revision that this page's last post led to.

on("htmx:confirm", (event) => {
  const { elt, etc, verb, triggeringEvent } = event.detail;
  if (etc.waited) return waiting.delete(etc);
  if (!inFlight || !isTap(triggeringEvent)) return;
  // Enter, pressed twice in a form that has no button.
  if (triggeringEvent.submitter === null && elt.matches(".htmx-request")) return event.preventDefault();
  const typed = Object.entries(htmx.values(elt, verb)).filter(([name]) => !STAMP.includes(name));
  Object.assign(etc, { waited: true, values: Object.fromEntries(typed) });
  triggeringEvent.waited = true;
  waiting.set(etc, elt);
});

const mustHoldStill = ({ target }) => [...waiting.values()].some((elt) => target.contains(elt));

function noteOwnChange(html) {
  ownChange = Number(html.match(/ data-seen="(\d+)"/)?.[1] ?? 0);
}

/** The tap before it has used up the page's key, and is no surprise to whoever made both. */
function renewFormToken({ formData, triggeringEvent }) {
  if (!triggeringEvent?.waited) return;
  const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16));
  formData.set("key", digits.join(""));
  if (formData.has("seen")) formData.set("seen", Math.max(formData.get("seen"), ownChange));
}
