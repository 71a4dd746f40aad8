// Telling people.

let lastSaid, noticeTimer;
let outage = false; // The notice tells of one, and goes with it.

const FAILURES = {
  0: "No answer from the server. Check that it went through once the connection is back.",
  403: "That is not allowed. If it should be, reload the page.",
  404: "That is no longer there.",
  413: "That is too large to send.",
  502: "The server is not answering. Check that it went through once it is back.",
  503: "The database is not answering. Check that it went through once it is back.",
};

function announce() {
  const said = $$("[data-announce]").map((node) => node.textContent.trim()).join(" ");
  if (lastSaid !== undefined && said !== lastSaid) $("#announcer").textContent = said;
  lastSaid = said;
}

/** A dialog covers the page, so it has a notice of its own. */
function notify(text, good = false) {
  clearTimeout(noticeTimer);
  outage = false;
  for (const notice of $$(".notice")) notice.textContent = "";
  const notice = (dialog.open && $(".notice", dialog)) || $("#notice");
  notice.classList.toggle("good", good);
  // It keeps to the half of the screen that was not tapped, so the button can be tapped again.
  notice.classList.toggle("high", lastTap.y > innerHeight / 2);
  notice.textContent = text;
  if (good && text) noticeTimer = setTimeout(notify, Math.max(2500, 80 * text.length), "");
}

on("refused", ({ detail }) => notify(detail.text));
on("click", ({ target }) => target.matches(".notice") && notify(""));

function explain(xhr) {
  const told = decodeURIComponent(xhr.getResponseHeader("X-Notice") ?? "");
  notify(told || (FAILURES[xhr.status] ?? `That failed (error ${xhr.status}). Check that it went through.`));
  outage = [0, 502, 503, 504].includes(xhr.status);
  if (outage) noticeTimer = setTimeout(probe, 2000);
}

/** The stream may outlive an outage, so only a fetch can tell that it is over. */
function probe() {
  if (!$("#live[data-revision]")) return;
  if (!inFlight) refresh($("#live"));
  noticeTimer = setTimeout(probe, 2000);
}

function recovered() {
  if (outage) notify("Connected again. Check that your last tap went through.", true);
}
