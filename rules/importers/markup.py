"""Plain text out of Markdown, Obsidian's links and HTML.

Each pattern stops at the next mark of its own kind, so that a line of nothing but opening marks
is still read in linear time.
"""

import html
import re
from urllib.parse import unquote

from rules.engine.library import links
from rules.importers.source import printable

# Only tags that format. Anything else in angle brackets is what somebody wrote, and stays.
_BLOCKS = "blockquote|br|d[dlt]|div|h[1-6r]|li|[ou]l|p|section|t[dhr]|table|tbody|thead"
_INLINE = "a|b|code|del|em|font|i|img|mark|s|small|span|strong|su[bp]|u"
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS})(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE})(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,31};")

# Far past the limit on columns: it only spares us the work before that refusal.
_MOST_CELLS = 200
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
# An escaped mark hides as a lone surrogate, which no line that we read can hold.
_HIDDEN = 0xD800
_REVEAL = {_HIDDEN + code: code for code in range(128)}
_PIPE = chr(_HIDDEN + ord("|"))
# Obsidian's Dice Roller. People forget the closing backtick after a link.
_DICE = r"dice(?:[-+]|-mod)?: *+"
_ROLLER_CODE = re.compile(
    rf"`{_DICE}[^`\s|]*+(?>(?: ?[^`\s|]++)*)(?>(?:\|(?! )[^`|]++)*)`", re.IGNORECASE
)
_ROLLER = re.compile(
    rf"`{_DICE}(?:([^`]*+)(?:(?<=\]\])`|`(?!{_DICE}))|([^`\[]*+\[\[[^\[\]`]++\]\]))", re.IGNORECASE
)
_ROLLER_FLAG = re.compile(
    r"(?:no)?(?:dice|form|render|paren)|avg|none|(?:no)?round|ceil|floor|signed|xy|[-+]|text\(.*",
    re.IGNORECASE,
)
_CODE = re.compile(r"`([^`]++)`")
_WIKILINK = re.compile(r"!?\[\[([^\[\]]++)\]\]")
_LINK = re.compile(r"!?\[([^\[\]]*+)\]\([^()]*+\)")
_NOTE_LINK = re.compile(r"\[[^\[\]]*+\]\(([^()\[\]]++)\)")
_EMPHASES = [
    re.compile(
        rf"(?<![^\W_])(?:{mark}){{1,3}}(?!\s)([^{mark}]++)(?<!\s)(?:{mark}){{1,3}}(?![^\W_])"
    )
    for mark in (r"\*", "_", r"\*")
]
_SPECIAL = re.compile(r"[\\`_\[\]<>|&~#^$]|(?<!\d)\*|\*(?!\d)")


def from_html(text: str) -> str:
    text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", text))
    return _ENTITY.sub(_character, text)


def from_markdown(text: str, *, keep_links: bool = False) -> str:
    """A link to a table is kept for a row, and is just its words in a name."""
    return _plain(_ESCAPE.sub(_hide, text), keep_links)


def markdown_cells(line: str) -> list[str]:
    hidden = _ESCAPE.sub(_hide, line.strip())
    for whole in (_WIKILINK, _ROLLER_CODE):
        hidden = whole.sub(lambda found: found[0].replace("|", _PIPE), hidden)
    cells = hidden.removeprefix("|").removesuffix("|").split("|", _MOST_CELLS)
    return [_plain(cell, keep_links=True) for cell in cells]


def to_markdown(text: str) -> str:
    """Text that a Markdown cell or heading shows just as it is."""
    return _SPECIAL.sub(r"\\\g<0>", text).replace("\n", "<br>")


def notes_linked(text: str) -> set[str]:
    """What a note links to without rolling on it: in Obsidian, `[[Goblin]]` is another note."""
    rolled = {link.name for code in _ROLLER.finditer(text) for link in links.find(code[0])}
    return {link.name for link in links.find(text) if not link.times} - rolled


def _plain(text: str, keep_links: bool) -> str:
    text = _ROLLER.sub(lambda code: _rolled(code[1] or code[2] or ""), text)
    text = _CODE.sub(r"\1", text)
    text = _WIKILINK.sub(lambda link: _linked(link[1], keep_links), text)
    text = _LINK.sub(r"\1", text)
    for emphasis in _EMPHASES:
        text = emphasis.sub(r"\1", text)
    text = from_html(re.sub(r"(?i)<br ?/?>", "\n", text))
    return text.translate(_REVEAL).strip()


def _hide(escape: re.Match[str]) -> str:
    return chr(_HIDDEN + ord(escape[1]))


def _character(entity: re.Match[str]) -> str:
    return printable(html.unescape(entity[0]))


def _rolled(code: str) -> str:
    """`dice: 1d4|nodice` gives its dice, and `dice: 2[[Note#^birds]]|Column` a link."""
    code = _NOTE_LINK.sub(_as_wikilink, code.replace(_PIPE, "|"))
    if not (link := _WIKILINK.search(code)):
        return code.partition("|")[0].strip()
    after = (each.strip() for each in code[link.end() :].split("|")[1:])
    column = [each for each in after if each and not _ROLLER_FLAG.fullmatch(each)][:1]
    times = code[: link.start()].strip().removesuffix("d")
    return links.write(": ".join([_target(link[1].partition("|")[0]), *column]), times)


def _as_wikilink(link: re.Match[str]) -> str:
    """A vault may be set to write `[](My%20note.md#^gems)`."""
    return f"[[{printable(unquote(link[1])).removesuffix('.md')}]]"


def _linked(inside: str, keep_links: bool) -> str:
    """Under an alias it is the writer's own words, unless it leads to a block: a table."""
    target, _, alias = inside.replace(_PIPE, "|").partition("|")
    is_picture = re.search(r"(?i)\.(png|jpe?g|gif|webp|svg|pdf)$", target)
    is_note = (alias or "#" in target) and "^" not in target
    if not keep_links or is_picture or is_note:
        return alias or _target(target)
    if "^" in target:
        times = re.match(r"[\dd+]++ [x×] ", target)
        inside = (times[0] if times else "") + _target(target)
    # Hidden, so that marks in a name stay and "[[a]](b)" is no Markdown link.
    return "".join(chr(_HIDDEN + ord(c)) if c in "[]*_" else c for c in f"[[{inside}]]")


def _target(link: str) -> str:
    """The block or heading, else the note."""
    return re.split("[#^]", link)[-1].strip()
