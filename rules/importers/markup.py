"""Plain text out of Markdown, Obsidian's links, HTML and Foundry's inline rolls.

Each pattern stops at the next mark of its own kind, so that a line of nothing but opening marks
is still read in linear time.
"""

import html
import re

from rules.importers.source import printable

# Only tags that format. Anything else in angle brackets is what somebody wrote, and stays.
_BLOCKS = "blockquote|br|d[dlt]|div|h[1-6r]|li|[ou]l|p|section|t[dhr]|table|tbody|thead"
_INLINE = "a|b|code|del|em|font|i|img|mark|s|small|span|strong|su[bp]|u"
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS})(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE})(?:[\s/][^<>]*+)?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,31};")

_ENRICHER = re.compile(
    r"(?:\[\[(?:/[a-z]++ ++)?(?P<roll>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]\]"
    r"|[@&][A-Za-z]{1,30}\[(?P<target>[^\[\]]*+)\])(?:\{(?P<label>[^{}]*+)\})?"
)

# Far past the limit on columns: it only spares us the work before that refusal.
_MOST_CELLS = 200
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
# An escaped mark hides as a lone surrogate, which no line that we read can hold.
_HIDDEN = 0xD800
_REVEAL = {_HIDDEN + code: code for code in range(128)}
_CODE = re.compile(r"`([^`]++)`")
_WIKILINK = re.compile(r"!?\[\[([^\[\]]++)\]\]")
_LINK = re.compile(r"!?\[([^\[\]]*+)\]\([^()]*+\)")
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


def from_foundry(text: str) -> str:
    """`[[/r 1d4]]` gives its dice and `@UUID[...]{label}` its label."""
    return _ENRICHER.sub(_enriched, text)


def from_markdown(text: str) -> str:
    return _plain(_ESCAPE.sub(_hide, text))


def markdown_cells(line: str) -> list[str]:
    hidden = _ESCAPE.sub(_hide, line.strip())
    hidden = _WIKILINK.sub(lambda link: link[0].replace("|", chr(_HIDDEN + ord("|"))), hidden)
    cells = hidden.removeprefix("|").removesuffix("|").split("|", _MOST_CELLS)
    return [_plain(cell) for cell in cells]


def to_markdown(text: str) -> str:
    """Text that a Markdown cell or heading shows just as it is."""
    return _SPECIAL.sub(r"\\\g<0>", text).replace("\n", "<br>")


def _plain(text: str) -> str:
    text = _CODE.sub(_code, text)
    text = _WIKILINK.sub(lambda link: _linked(link[1]), text)
    text = _LINK.sub(r"\1", text)
    for emphasis in _EMPHASES:
        text = emphasis.sub(r"\1", text)
    text = from_html(re.sub(r"(?i)<br ?/?>", "\n", text))
    return text.translate(_REVEAL).strip()


def _hide(escape: re.Match[str]) -> str:
    return chr(_HIDDEN + ord(escape[1]))


def _character(entity: re.Match[str]) -> str:
    return printable(html.unescape(entity[0]))


def _code(span: re.Match[str]) -> str:
    """Obsidian's Dice Roller writes `dice: 1d4`, and `dice: [[Note#^table]]` for another table."""
    roll = re.sub(r"(?i)^dice(?:[-+]|-mod)?: *", "", span[1])
    link = _WIKILINK.match(roll)
    return f"[roll on {_linked(link[1])}]" if link and roll != span[1] else roll


def _linked(target: str) -> str:
    """The alias, else the heading or block, else the note."""
    return re.split(f"[#^|{chr(_HIDDEN + ord('|'))}]", target)[-1]


def _enriched(match: re.Match[str]) -> str:
    if match["label"]:
        return match["label"]
    if match["roll"] is not None:
        return re.sub(r"\[[^\[\]]*\]", "", match["roll"].partition("#")[0]).strip()
    return match["target"].rpartition(".")[2]
