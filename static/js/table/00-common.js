// What htmx leaves to us: staying live, keeping what is typed, dialogs, and saying what went wrong.
// The Content-Security-Policy forbids inline script, so the markup asks for all this by data-*.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (name, handler, options) => document.addEventListener(name, handler, options);

const REST_MS = 400; // A turn returns faster than a double click.
const PAUSE_MS = 300; // Longer than the gap between two keystrokes.
const SILENCE_MS = 25000; // The server says something every 10 seconds.
const dialog = $("#dialog");
let inFlight = 0;
let openedAt = 0;
// The query that opened the dialog, and the page's controls that `hx-include` carried into it.
let opening = { query: {}, carried: [] };

const isText = (control) => ["text", "textarea", "search"].includes(control.type);
