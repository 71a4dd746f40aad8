"""Foundry's marks within a text: inline rolls, links to documents, and secret sections."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag

from rules.engine import dice
from rules.engine.library import links
from rules.engine.words import excerpt
from rules.importers import markup
from rules.importers.source import one_line

_NESTED = r"(?>(?:[^\[\]]|\[(?>(?:[^\[\]]|\[[^\[\]]*+\])*)\])*)"
_ENRICHER = re.compile(
    rf"(?:\[\[(?P<command>/[a-z]++ ++)?(?P<roll>{_NESTED})\]\]"
    rf"|[@&](?P<kind>[A-Za-z]{{1,30}})\[(?P<target>{_NESTED})\])(?:\{{(?P<label>[^{{}}]*+)\}})?",
    re.IGNORECASE,
)
_TIMES_LINK = re.compile(r"(?<![\w+-])(\d{0,3}d?\d{1,3}(?:\+\d{1,3})?) ?[x×] \[\[([^\[\]]++)\]\]")
_ID = re.compile(r"(?=.*[\dA-Z].*[\dA-Z])[A-Za-z\d]{16}")
_DOCUMENTS = {each: each for each in ("actor", "item", "scene", "macro")} | {
    "journalentry": "journal entry",
    "rolltable": "table",
}


def from_foundry(text: str) -> str:
    """Just the words and dice."""
    return Enriched().plain(text)


def in_any_text(text: str) -> str:
    """Lists that were made for Foundry or Roll20 have their marks too: `[[1d4]]` is no link."""

    def plain(mark: re.Match[str]) -> str:
        is_roll = mark["command"] or re.fullmatch(r"(?i)\d*d\d[-+*d\d ]*+", mark["roll"] or "")
        return from_foundry(mark[0]) if is_roll or (mark["kind"] and mark["label"]) else mark[0]

    return _ENRICHER.sub(plain, text)


def with_counts(text: str) -> str:
    """ "1d4 x" before a link says how often to roll on that table."""
    return _TIMES_LINK.sub(lambda found: links.write(found[2], found[1]), text)


@dataclass
class Enriched:
    """Reads one result's fields. `tables` are the ids and names of the file's tables."""

    tables: Collection[str] = ()
    lost: list[str] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)

    def from_html(self, html: str) -> str:
        if re.search(r"(?i)<(?:img|video|audio|iframe)\b", html):
            self.lost.append("a picture or other media")
        return one_line(self.plain(markup.from_html(self._without_secrets(html))))

    def plain(self, text: str) -> str:
        return _ENRICHER.sub(self._enriched, text)

    def document(self, address: str, label: str) -> str:
        """A link for a table, and for anything else its name."""
        *path, last = re.sub(r"#.*| \w+=.*| inline$", "", address).split(".")
        if last in self.tables and not {"Actor", "Item", "JournalEntry"} & set(path):
            return links.write(last)
        # In a compendium, an old link ends in the document's name.
        is_id = _ID.fullmatch(last) or "".join(path[-1:]).lower() in ("", *_DOCUMENTS)
        if name := label or ("" if is_id else last):
            return links.write(name) if "RollTable" in path else name
        self.lost.append(f"a link with no name, to {excerpt(address, 80)}")
        kinds = (_DOCUMENTS[each] for each in map(str.lower, path) if each in _DOCUMENTS)
        return f"(unnamed {next(kinds, 'document')})"

    def _without_secrets(self, html: str) -> str:
        if "secret" not in html.lower() or "<" not in html:
            return html
        try:
            soup = BeautifulSoup(html, "html.parser")
        except ParserRejectedMarkup:
            self.secrets.append(one_line(html))
            return "(a secret)"
        for hidden in soup.find_all(_is_secret):
            if not hidden.decomposed:
                self.secrets.append(one_line(self.plain(markup.from_html(hidden.decode()))))
                hidden.insert_before(" ")
                hidden.decompose()
        return soup.decode()

    def _enriched(self, match: re.Match[str]) -> str:
        kind, label = match["kind"] or "", match["label"] or ""
        if match["roll"] is not None:
            return self._rolled(match["roll"], label, match["command"] or "")
        if kind.lower() in ("uuid", "compendium", "embed"):
            return self.document(match["target"], label)
        if kind.lower() in _DOCUMENTS:
            name = "" if _ID.fullmatch(match["target"]) else match["target"]
            return self.document(f"{kind}.{match['target']}", label or name)
        return _with_label(_words(match["target"]), label)

    def _rolled(self, formula: str, label: str, command: str) -> str:
        if not command and not re.match(r"(?i)\s*(?:[\d(@]|d\d|\w+\()(?!.* x [^\W\d])", formula):
            return f"[[{formula}]]"
        formula = formula.partition("#")[0]
        if "@" in formula:
            self.lost.append(f"the value that “{excerpt(formula.strip())}” looks up")
        is_plain = command.strip().lower() not in ("/damage", "/heal", "/healing")
        return _with_label(
            _words(re.sub(r"\[[^\[\]]*\]", "", formula) if is_plain else formula), label
        )


def _is_secret(tag: Tag) -> bool:
    classes = {each.lower() for each in tag.get_attribute_list("class")}
    is_gms = tag.get("data-visibility") in ("gm", "owner")
    return is_gms or ("secret" in classes and "revealed" not in classes)


def _words(inside: str) -> str:
    """ "2d6[fire]" and "type:reflex|dc:20" as they would be said."""
    inside = re.sub(r"\b(?:type|formula)[:=]|\baverage(?:=\w+)?", "", inside)
    inside = re.sub(r"(?i)\bdc[:=]", "DC ", re.sub(r"^\(([^()]*)\)", r"\1", inside))
    return one_line(re.sub(r"[\[\]|:=]", " ", inside))


def _with_label(words: str, label: str) -> str:
    """A label stands in for a mark, but must not cost its dice."""
    rolled = next(dice.find(words), None)
    if not label or not rolled or next(dice.find(label), None):
        return label or words
    return f"{words[rolled[0]]} {label}"
