"""The marks in a page's text: `[[links]]`, `![[pictures]]`, and what is for GMs alone.

Secrets are found by the line, and not by a Markdown parser, so that no slip of the markup around
one can bring it into view.
"""

import re
from collections.abc import Callable, Iterator

from rules.engine.library.links import key, linkable

MAX_TITLE = 120
MAX_TEXT = 100_000
MAX_TAGS = 200
MAX_PAGES = 5000
MAX_ALL_TEXT = 20_000_000
MAX_LINKS = 1000

LINK = re.compile(r"!?\[\[([^\[\]\n|]{1,300}+)(?:\|([^\[\]\n]{0,300}+))?\]\]")
PICTURE = re.compile(r"[0-9a-f]{20}\.webp")
_SECRET = re.compile(
    r"(?im)^(?=.*?\[ ?! ?(?:secrets?|gm)\b).*+(?>(?:\n(?![ \t\r]*+$|#{1,6} ).*+)*)"
)
_COMMENT = re.compile(r"(?s)%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)")
_HEADING = re.compile(r"(?<=\S)#.*|^#\^?|\\$")


def name_in(written: str) -> str:
    """Of "Ferryman#His price". A link goes to the whole page."""
    return _HEADING.sub("", written.strip()).removesuffix(".md").strip()


def as_title(name: str) -> str:
    """Without the marks that would end a link to it."""
    return linkable(name).replace("|", "-")


def linked(text: str) -> list[str]:
    """The key of each name that it links to, once."""
    names = (name_in(link[1]) for link in LINK.finditer(text))
    return list(dict.fromkeys(key(name) for name in names if name and not PICTURE.fullmatch(name)))


def pictures(text: str) -> list[str]:
    names = (name_in(link[1]) for link in LINK.finditer(text))
    return list(dict.fromkeys(filter(PICTURE.fullmatch, names)))


def relinked(text: str, new_name: Callable[[str], str | None]) -> str:
    """`new_name` gives what each linked name is now, if it has changed."""

    def change(link: re.Match[str]) -> str:
        name = name_in(link[1])
        return link[0].replace(name, new, 1) if name and (new := new_name(name)) else link[0]

    return LINK.sub(change, text)


def parts(text: str) -> Iterator[tuple[str, bool]]:
    """The text in order, each part with whether it is secret.

    A `[!secret]` runs to the next empty line or heading. Comments are secret too.
    """
    spans = sorted(found.span() for each in (_SECRET, _COMMENT) for found in each.finditer(text))
    done = 0
    for start, end in spans:
        if start > done:
            yield text[done:start], False
        if end > done:
            yield text[max(start, done) : end], True
        done = max(done, end)
    yield text[done:], False


def public(text: str) -> str:
    kept = "".join(part for part, is_secret in parts(text) if not is_secret)
    # A gap would show where a secret was.
    return re.sub(r"\n(?>(?:[ \t\r]*+\n){2,})", "\n\n", kept).strip()


def secrets(text: str) -> list[str]:
    return [part for part, is_secret in parts(text) if is_secret]


def tags(text: str) -> list[str]:
    """From "people, #harbor town"."""
    found = (" ".join(each.split()).casefold() for each in re.split("[,;#]", text))
    return list(dict.fromkeys(filter(None, found)))
