// Dragging a place on the GM's map. A press that does not travel is a tap, and opens the place.
"use strict";

const DRAG_PX = 8;
let drag, draggedAt;

function onMap({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(drag.place.ownerSVGElement.getScreenCTM().inverse());
}

document.addEventListener("pointerdown", (event) => {
  const place = event.target.closest("[data-drag]");
  if (!place) return;
  drag = { place, x: event.clientX, y: event.clientY };
  drag.from = onMap(event);
});

document.addEventListener("pointermove", (event) => {
  if (!drag?.place.isConnected) return;
  if (!drag.to && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_PX) return;
  const [at, { x, y }] = [onMap(event), drag.place.dataset];
  drag.to = { x: Math.round(Number(x) + at.x - drag.from.x), y: Math.round(Number(y) + at.y - drag.from.y) };
  drag.place.firstElementChild.setAttribute("transform", `translate(${drag.to.x} ${drag.to.y})`);
});

document.addEventListener("pointerup", () => {
  if (drag?.to) htmx.ajax("POST", drag.place.dataset.drag, { source: drag.place, values: drag.to });
  [draggedAt, drag] = [drag?.to && Date.now(), null];
});

document.addEventListener("dragstart", (event) => drag && event.preventDefault());
addEventListener("click", (event) => Date.now() - draggedAt < 100 && stop(event), { capture: true });

// On a picture, a tap asks which place is there.
on("click", ({ target, clientX, clientY }) => {
  const [picture, source] = [target.closest(".pictured"), target.closest("[data-pin]")];
  if (!picture || !source || target.closest("a")) return;
  const { left, top, width, height } = picture.getBoundingClientRect();
  const values = { x: Math.round((1000 * (clientX - left)) / width), y: Math.round((1000 * (clientY - top)) / height) };
  htmx.ajax("GET", source.dataset.pin, { source, values });
});
