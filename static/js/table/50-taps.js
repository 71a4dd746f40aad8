// One tap, one action.
// For half a second after a tap, another on the same spot is the rest of a double tap, whatever is there by then,
// on this page or the next. A button also rests until its own request is answered. A tap anywhere else counts.
// Two quick taps on a stepper cannot be told from a double tap, so both count unless they are too quick to be meant.

const DOUBLE_MS = 500;
const BOUNCE_MS = 100;
const DRIFT_PX = { mouse: 6, touch: 20 };
const LEAVING_MS = 10000; // A form whose answer is a download never leaves the page.
const BUTTONS = "button, a[href], summary, [type=submit], .weapon input, :is([hx-get], [hx-post]):not(form, input, select, textarea)";

let lastTap = ifStorage(() => JSON.parse(sessionStorage.tap)) ?? { at: 0 };
let lastButton, pointer, restTimer;
let leftAt = 0;
const pending = new Map(); // Buttons that await an answer, and what each did when it was tapped.
const resting = new Set();

const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
const isRecent = (time) => Math.abs(time - lastTap.at) < DOUBLE_MS;
const isStepper = (button) => /"by"/.test(button?.getAttribute("hx-vals"));

/** What a button does. A redraw may give its element another job. */
function jobOf(button) {
  const own = ["hx-post", "hx-get", "hx-vals", "href", "name", "value"].map((name) => button.getAttribute(name));
  return [...own, button.form?.getAttribute("hx-post")].join();
}

const stepsAgain = (button) => isStepper(button) && jobOf(button) === lastTap.job;

function isEcho(event, button) {
  const time = timeOf(event);
  // A click with no count is a key's.
  if (!isRecent(time) || (!event.detail && stepsAgain(button))) return false;
  if (stepsAgain(button)) return time - lastTap.at < BOUNCE_MS;
  if (!event.detail) return button === lastButton;
  const distance = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y);
  return distance <= (DRIFT_PX[pointer] ?? DRIFT_PX.touch) || (button === lastButton && jobOf(button) === lastTap.job);
}

function noteTap(event, button) {
  const spot = event.detail ? { x: event.clientX, y: event.clientY } : {};
  [lastTap, lastButton] = [{ at: timeOf(event), job: jobOf(button), ...spot }, button];
  ifStorage(() => (sessionStorage.tap = JSON.stringify(lastTap)));
  if (button.matches("button") && !isStepper(button)) pending.set(button, lastTap.job);
  setTimeout(updateResting);
}

/** Marks the buttons on which a tap would do nothing just now. */
function updateResting() {
  const recent = isRecent(Date.now());
  for (const [button, job] of pending) if (job !== jobOf(button) || !inFlight) pending.delete(button);
  const there = lastTap.x === undefined ? lastButton : document.elementFromPoint(lastTap.x, lastTap.y);
  const covered = recent && there?.closest(`${BUTTONS}, .check, [type=radio], [type=checkbox]`);
  const justMoved = [...moved].filter(hasJustMoved);
  const now = [...pending.keys(), covered].filter((each) => each && !stepsAgain(each)).concat(justMoved);
  for (const button of resting) button.removeAttribute("aria-disabled");
  resting.clear();
  for (const button of now) resting.add(button);
  for (const button of resting) button.setAttribute("aria-disabled", "true");
  clearTimeout(restTimer);
  if (recent || justMoved.length) restTimer = setTimeout(updateResting, 40);
}

on("pointerdown", ({ pointerType }) => (pointer = pointerType), { capture: true });
// Or the second press would open a list, select text or move the focus.
on("mousedown", (event) => isEcho(event, event.target.closest(BUTTONS) ?? event.target) && stop(event), { capture: true });

on("click", (event) => {
  const button = event.target.closest(BUTTONS) ?? (event.target.matches("dialog") ? event.target : null);
  if (isEcho(event, button ?? event.target) || (button && pending.get(button) === jobOf(button))) stop(event);
  else if (button) noteTap(event, button);
}, { capture: true });

// A plain form is sent once, however long the next page takes.
on("submit", (event) => {
  if (!event.target.matches("[method=post]:not([hx-post], [target])")) return;
  if (Date.now() - leftAt < LEAVING_MS) stop(event);
  else leftAt = Date.now();
}, { capture: true });
addEventListener("pageshow", () => (leftAt = 0));

on("click", ({ target }) => {
  if (target.matches("input[readonly]")) target.select();
  if (target.matches("[data-print]")) print();
  for (const menu of $$("details.menu[open]")) menu.open = menu.contains(target);
});
