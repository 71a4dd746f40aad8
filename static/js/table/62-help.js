// The help dialog shows the words and keys of what is behind it: an open dialog, or else the page.

on("htmx:afterSwap", () => {
  const help = $(".help:not([open])");
  if (!help) return;
  if ($(".help[open]")) return help.remove();
  const behind = dialog.open ? dialog : $("#live");
  const text = behind.innerText;
  const words = $$("[data-word]", help).filter((each) => RegExp(`\\b(${each.dataset.word})\\b`, "i").test(text));
  $("[data-words-here]", help).append(...words);
  $("details", help).open = !words.length;
  for (const button of $$("[aria-keyshortcuts]", behind).reverse()) {
    const line = $("[data-keys] li", help).cloneNode(true);
    line.firstChild.textContent = button.getAttribute("aria-keyshortcuts");
    line.lastChild.data = ` ${button.title || button.firstChild.textContent.trim()}`;
    $("[data-keys]", help).prepend(line);
  }
  help.addEventListener("close", () => help.remove());
  help.addEventListener("click", ({ target }) => target === help && help.close());
  help.showModal();
});
