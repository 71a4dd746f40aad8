// Telling people.

let lastSaid, noticeTimer;
let outage = false; // The notice tells of one, and goes with it.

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
  notice.textContent = text;
  if (good) noticeTimer = setTimeout(notify, 2500, "");
}
