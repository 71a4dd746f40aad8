// Writing a page: `[[` offers names to link to, and a picture can be chosen or pasted. Also the page that is open beside.
"use strict";

const { names: NAMES_AT, upload: UPLOAD_AT } = document.currentScript.dataset;
const OPEN_LINK = /\[\[([^[\]|\n]{0,60})$/;

const openLink = (area) => area.value.slice(Math.max(0, area.selectionStart - 70), area.selectionStart).match(OPEN_LINK);
const pickerOf = (area) => $(".link-picker", area.parentElement);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function write(area, text, start = area.selectionStart, end = area.selectionEnd) {
  area.setRangeText(text, start, end, "end");
  area.focus();
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Under the text: the names that match, or with none the way to add a picture. */
function showTools(area, names = []) {
  const picker = pickerOf(area) ?? area.insertAdjacentElement("afterend", element("div", { className: "link-picker" }));
  const tool = (onclick, ...words) => element("button", { type: "button", className: "chip", onclick }, ...words);
  const offers = names.map(([name, kind]) => tool(() => link(area, name), name, element("small", {}, kind)));
  offers[0]?.setAttribute("aria-current", "true");
  picker.replaceChildren(...(offers.length ? offers : [tool(() => choosePicture(area), "Add a picture")]));
}

function link(area, name) {
  const [at, typed] = [area.selectionStart, openLink(area)?.[1] ?? ""];
  write(area, `${name}]]`, at - typed.length, area.value.startsWith("]]", at) ? at + 2 : at);
}

on("input", async ({ target: area }) => {
  if (!area.matches("[data-writing]")) return;
  const typed = openLink(area)?.[1];
  if (typed === undefined) return showTools(area);
  const answer = await fetch(`${NAMES_AT}?${new URLSearchParams({ q: typed })}`).then((got) => got.json()).catch(() => ({}));
  if (openLink(area)?.[1] === typed) showTools(area, answer.names);
});

on("keydown", (event) => {
  const { target: area, key } = event;
  const current = area.matches("[data-writing]") && $("[aria-current]", pickerOf(area) ?? area);
  const next = current && { ArrowDown: current.nextElementSibling, ArrowUp: current.previousElementSibling }[key];
  if (next) {
    current.removeAttribute("aria-current");
    next.setAttribute("aria-current", "true");
  } else if (current && ["Enter", "Tab"].includes(key)) current.click();
  else if (current && key === "Escape") showTools(area);
  else return;
  event.preventDefault();
});

function choosePicture(area) {
  const onchange = ({ target }) => target.files[0] && addPicture(area, target.files[0]);
  element("input", { type: "file", accept: "image/png,image/jpeg,image/webp", onchange }).click();
}

async function addPicture(area, file) {
  const body = new FormData();
  body.set("picture", file);
  notify("Adding the picture…", true);
  const sent = fetch(UPLOAD_AT, { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } });
  const read = (got) => (got.ok ? got.json() : { refused: FAILURES[got.status] ?? "The picture could not be added." });
  const answer = await sent.then(read).catch(() => ({ refused: FAILURES[0] }));
  notify(answer.refused ?? "");
  if (answer.text && area.isConnected) write(area, `${answer.text}\n`, area.selectionEnd);
}

on("paste", (event) => {
  const [file] = event.clipboardData.files;
  if (!file || !event.target.matches("[data-writing]") || event.clipboardData.getData("text/plain")) return;
  event.preventDefault();
  addPicture(event.target, file);
});

// Other files have another preview.
on("change", ({ target }) => target.matches("[data-previews-files] [type=file]") && target.form.requestSubmit());

on("htmx:afterSwap", ({ detail }) => {
  for (const area of $$("[data-writing]")) if (!pickerOf(area)) showTools(area);
  if (detail.target.id !== "beside" || isRefresh(detail)) return;
  dialog.close();
  $("#beside > *")?.focus();
});

on("click", ({ target }) => target.closest("[data-put-away]") && $("#beside").replaceChildren());
on("keydown", ({ key }) => key === "Escape" && !dialog.open && $("#beside")?.replaceChildren());
