// What htmx leaves to us: staying live, keeping what is typed, dialogs, and saying what went wrong.
// The Content-Security-Policy forbids inline script, so the markup asks for all this by data-*.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (name, handler, options) => document.addEventListener(name, handler, options);

const REST_MS = 400; // A turn returns faster than a double click.
const SILENCE_MS = 25000; // The server says something every 10 seconds.
const dialog = $("#dialog");
let inFlight = 0;
let openedAt = 0;
