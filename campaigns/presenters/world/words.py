"""A GM's Markdown as HTML. Raw HTML stays text, and nothing is fetched from another host."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_CALLOUT = re.compile(r"(?m)^((?: {0,3}> ?)++)\[!([\w-]++)\][-+]? *+(.*)")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default").disable("image")


@lru_cache(maxsize=128)
def html(text: str) -> SafeString:
    tokens = _parser().parse(
        _CALLOUT.sub(lambda c: f"{c[1]}**{c[3] or c[2].capitalize()}**  ", text)
    )
    for token in tokens:
        token.tag = "h3" if token.type.startswith("heading") else token.tag
        # The Content-Security-Policy allows no inline style.
        token.attrs.pop("style", None)
    return SafeString(_parser().renderer.render(tokens, _parser().options, {}))
