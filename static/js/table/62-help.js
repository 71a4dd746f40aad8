// The help dialog shows the words and keys of the page behind it.

on("htmx:afterSwap", () => {
  const here = $("[data-words-here]:empty");
  if (!here) return;
  const text = $("#live").innerText;
  here.append(...$$("[data-word]").filter((each) => RegExp(`\\b(${each.dataset.word})\\b`, "i").test(text)));
  for (const button of $$("#live [aria-keyshortcuts]").reverse()) {
    const line = $("[data-keys] li").cloneNode(true);
    line.firstChild.textContent = button.getAttribute("aria-keyshortcuts");
    line.lastChild.data = ` ${button.title || button.firstChild.textContent.trim()}`;
    $("[data-keys]").prepend(line);
  }
});
