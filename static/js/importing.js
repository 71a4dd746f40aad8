// A table copied from a web page is pasted as its HTML, since the plain text has lost
// its merged cells and a list's numbers. It only ever goes into the box as text.

const SPREADSHEET = /google-sheets-html-origin|office:excel|content="LibreOffice/i;
const UNSEEN = /<!--[^]*?-->|<(style|script|head|svg)\b[^]*?<\/\1>/gi;
const TAG = /<(\/?[a-z][\w:-]*)((?:[^>"']|"[^"]*"|'[^']*')*)>/gi;
const KEPT = /^\/?(table|caption|t[rdh]|[ou]l|li|h[1-6]|p|div|br)$/i;

function bare(html) {
  const spans = (attributes) => attributes.match(/\s(colspan|rowspan|start)="?\d+"?/gi)?.join("") ?? "";
  return html
    .replace(UNSEEN, "")
    .replace(TAG, (_, name, attributes) => (KEPT.test(name) ? `<${name}${spans(attributes)}>` : ""))
    .replace(/\s+/g, " ")
    .replace(/<\/(tr|li|h[1-6]|caption|table|[ou]l)> ?/gi, "</$1>\n")
    .trim();
}

document.addEventListener("paste", (event) => {
  const box = event.target;
  const html = event.clipboardData.getData("text/html");
  if (box.id !== "paste" || !/<(tr|ol)[\s>]/i.test(html) || SPREADSHEET.test(html)) return;
  // Beside plain text it would not be read as HTML.
  const rest = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
  if (rest.trim() && !/<(tr|li)>/i.test(rest)) return;
  event.preventDefault();
  box.setRangeText(bare(html), box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
