"""Markdown as HTML, with its links, pictures and dice.

Raw HTML stays text, and nothing is fetched from another host.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.models.links import Finder, Target
from rules.engine import dice
from rules.engine.library.links import key
from rules.engine.world import writing

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# "gm" or "player" with the campaign's id, or "display" with its token.
Side = tuple[str, int | str]

_CALLOUT = re.compile(r"(?m)^((?>(?: {0,3}> ?)+))\[!([\w-]++)\][-+]? *+(.*)")
_LONGEST_KEPT = 10_000
_TAP = '<button type="button" class="inline" hx-post="{}" name="{}" value="{}">{}</button>'


@dataclass(frozen=True, slots=True)
class Words:
    """A text as one reader may have it, with what each of its links leads to for them."""

    text: str
    targets: tuple[tuple[str, Target], ...] = ()
    # A GM has dice to roll in it, and can make the pages that it lacks.
    playable: bool = False
    # A GM's links open beside the page that they are on.
    beside: bool = True
    # For a GM: the pictures that the display may show, and the one that it does.
    displayable: tuple[str, ...] = ()
    on_display: str = ""

    def __bool__(self) -> bool:
        return bool(self.text)


def followed(text: str, links: Mapping[str, str], finder: Finder, **more: Any) -> Words:
    found = ((name, finder.find(name, links)) for name in writing.linked(text))
    return Words(text, tuple((name, target) for name, target in found if target), **more)


def html(words: Words, side: Side) -> SafeString:
    return (_html if len(words.text) > _LONGEST_KEPT else _kept_html)(words, side)


def _html(words: Words, side: Side) -> SafeString:
    writer = _Writer(words, side)
    drawn = (
        f'<div class="gm-words prose">{writer.block(part)}</div>'
        if is_secret
        else writer.block(part)
        for part, is_secret in writing.parts(words.text)
    )
    return SafeString("".join(drawn))


_kept_html = lru_cache(maxsize=128)(_html)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default", {"breaks": True}).disable("image")
    parser.inline.ruler.before("link", "wiki_link", _read_link)
    return parser


def _read_link(state: "StateInline", silent: bool) -> bool:
    if not (link := writing.LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.content, token.info = writing.name_in(link[1]), (link[2] or "").strip()
    state.pos = link.end()
    return True


class _Writer:
    def __init__(self, words: Words, side: Side) -> None:
        self.words, self.targets, self.side = words, dict(words.targets), side

    def url(self, name: str, *args: object) -> str:
        route = f"display-{name}" if self.side[0] == "display" else f"{self.side[0]}:{name}"
        return reverse(route, args=[self.side[1], *args])

    def block(self, text: str) -> str:
        parser = _parser()
        tokens = parser.parse(
            _CALLOUT.sub(lambda c: f"{c[1]}**{c[3] or c[2].capitalize()}**", text)
        )
        for token in tokens:
            token.tag = "h3" if token.type.startswith("heading") else token.tag
            # The Content-Security-Policy allows no inline style.
            token.attrs.pop("style", None)
            self._make_playable(token.children or ())
        return str(parser.renderer.render(tokens, parser.options, {}))

    def _make_playable(self, tokens: Sequence["Token"]) -> None:
        depth = 0
        for token in tokens:
            depth += token.nesting * (token.tag == "a")
            if token.type == "wiki_link":
                token.type, token.content = "html_inline", self._link(token.content, token.info)
            elif token.type == "text" and self.words.playable and not depth:
                token.type, token.content = "html_inline", self._with_dice(token.content)

    def _with_dice(self, text: str) -> str:
        pieces, done = list[str](), 0
        for where, found in dice.find(text):
            tap = format_html(_TAP, self.url("roll-written"), "expression", found, text[where])
            pieces, done = [*pieces, escape(text[done : where.start]), tap], where.stop
        return "".join([*pieces, escape(text[done:])])

    def _link(self, name: str, label: str) -> str:
        if writing.PICTURE.fullmatch(name):
            return self._picture(name, "" if label.isdigit() else label)
        if (target := self.targets.get(key(name))) is None:
            return self._missing(name, label or name)
        # A name that is written in another case, to suit its sentence, stays so.
        label = label or (name if key(name) == key(target.name) else target.name)
        if self.side[0] == "display":
            return escape(label)
        if target.kind == "table":
            return format_html(_TAP, self.url("roll-table", target.id), "table", "", label)
        if target.kind == "creature":
            return format_html(_TAP, self.url("bring-creature", target.id), "creature", "", label)
        address = self.url(target.kind, target.id)
        if target.kind == "place":
            return format_html('<a href="{0}" hx-get="{0}">{1}</a>', address, label)
        if target.kind == "page" and self.words.playable and self.words.beside:
            return format_html('<a href="{0}" hx-get="{0}beside/">{1}</a>', address, label)
        return format_html('<a href="{}">{}</a>', address, label)

    def _missing(self, name: str, label: str) -> str:
        if not self.words.playable:
            return escape(label)
        address = f"{self.url('add-page')}?{urlencode({'name': name})}"
        link = '<a class="missing" href="{0}" hx-get="{0}" title="Make this page">{1}</a>'
        return format_html(link, address, label)

    def _picture(self, name: str, caption: str) -> str:
        picture = format_html(
            '<img src="{}" alt="{}" loading="lazy">',
            self.url("picture", name),
            caption or "A picture",
        )
        if name not in self.words.displayable:
            return picture
        is_on = name == self.words.on_display
        label = "Take it off the display" if is_on else "Show it on the display"
        return picture + format_html(
            _TAP, self.url("display"), "name", "" if is_on else name, label
        )
