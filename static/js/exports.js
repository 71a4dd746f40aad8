// Pages that take things in or out. It waits for table.js, and uses its `$` and `copy`.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  if ($("#recap-choices")) followChoices($("#recap-choices"));
  if ($("#import")) guardUpload($("#import"));
  on("click", ({ target }) => target.dataset.copies && copy($(target.dataset.copies)));
});

function followChoices(form) {
  // The server keeps UTC, and only the browser knows on which day the GM was playing.
  const address = new URL(location);
  if (!address.searchParams.has("zone")) {
    address.searchParams.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "");
    address.searchParams.set("offset", -new Date().getTimezoneOffset());
    location.replace(address);
  }
  // Not for a date, which changes with every digit typed.
  form.addEventListener("change", ({ target }) => target.matches("select") && form.submit());
}

function guardUpload(form) {
  const [upload, button] = [$("[type=file]", form), $("button", form)];
  // Refused here, a file that is too large need not be sent first.
  upload.addEventListener("change", () => {
    const tooBig = upload.files[0]?.size > Number(upload.dataset.maxBytes);
    upload.setCustomValidity(tooBig ? upload.dataset.tooBig : "");
    upload.reportValidity();
  });
  // A second click would make a second campaign.
  const setBusy = (busy) => {
    button.disabled = busy;
    button.textContent = busy ? "Importing…" : "Import";
  };
  form.addEventListener("submit", () => setBusy(true));
  addEventListener("pageshow", () => setBusy(false));
}
