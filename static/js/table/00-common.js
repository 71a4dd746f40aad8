// What htmx leaves to us: staying live, keeping what is typed, one action for one tap, and saying what went wrong.
// The Content-Security-Policy forbids inline script, so the markup asks for all this by data-*.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (name, handler, options) => document.addEventListener(name, handler, options);

const dialog = $("#dialog");
let inFlight = 0;

const isText = (control) => ["text", "textarea", "search"].includes(control.type);
const isPosting = (form) => form?.matches("[hx-post], [method=post]");
const isRefresh = ({ requestConfig }) => requestConfig.elt.matches("#live, .sheet, #beside > *");
const isTap = (event) => ["click", "submit"].includes(event?.type);

function stop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** A browser's storage may be full or forbidden, and the page must work without it. */
function ifStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
