"""Pointing each link at the table that it means: one of its own file, or one that the GM has."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches

from rules.engine.library import links
from rules.engine.library.links import Link, key
from rules.engine.words import excerpt, some
from rules.importers.tables import naming
from rules.importers.tables.corrections import Answers, Reading
from rules.importers.tables.draft import MAX_NAME, TableDraft

# Searching for near names is slow, and nobody would answer more questions than this.
_MOST_ASKED = 30
# What a link with no table can become, besides a link to another. No link has brackets.
_KEPT, _WORDS = "[kept]", "[words]"


def resolve(
    drafts: list[TableDraft], known: Collection[str], answers: Answers, notes: Collection[str] = ()
) -> list[TableDraft]:
    """Links by block id or document id become links by name.

    `known` are the names of the GM's tables. `notes` are links that may mean a note and no table.
    """
    drafts = _told_apart(drafts)
    targets = _Targets(drafts, known, notes)
    return [targets.linked(draft, Reading(answers, "links")) for draft in drafts]


def _told_apart(drafts: list[TableDraft]) -> list[TableDraft]:
    """A table that is called needs a name that no other has."""
    calls = {key(name) for draft in drafts for name in naming.called(draft.rows)}
    wanted = {key(each.name) for each in drafts if calls & {*map(key, (each.name, *each.ids))}}
    taken = {key(draft.name) for draft in drafts} - wanted
    return [
        replace(draft, name=naming.free_name(draft.table, taken))
        if key(draft.name) in wanted
        else draft
        for draft in drafts
    ]


class _Targets:
    def __init__(
        self, drafts: list[TableDraft], known: Collection[str], notes: Collection[str]
    ) -> None:
        self.notes = {*map(key, notes)}
        self.names = {key(name): name for name in (*known, *(draft.name for draft in drafts))}
        self.names |= {key(each): draft.name for draft in drafts[::-1] for each in draft.ids}
        self.by_letters = {_letters(each): name for each, name in self.names.items()}
        self.near: dict[str, list[str]] = {}

    def linked(self, draft: TableDraft, reading: Reading) -> TableDraft:
        strange = [name for name in naming.called(draft.rows) if key(name) not in self.names]
        meant = {name: self._meant(name, draft.name, reading) for name in strange}
        targets = {key(name): target for name, target in meant.items()}

        def aimed(link: Link) -> str | None:
            target = targets.get(key(link.name)) or self.names[key(link.name)]
            if target == _WORDS:
                return f"{link.times} {link.name}".strip()
            return None if target in (_KEPT, link.name) else links.write(target, link.times)

        return replace(
            draft,
            rows=naming.rewritten(draft.rows, aimed),
            warnings=(*draft.warnings, *_warnings(meant, reading)),
            questions=(*draft.questions, *reading.questions),
        )

    def _meant(self, name: str, caller: str, reading: Reading) -> str:
        letters = _letters(name)
        if letters not in self.near and len(self.near) < _MOST_ASKED:
            self.near[letters] = get_close_matches(letters, self.by_letters, 4, 0.6)
        likely = self._misspelled(letters)
        guess = _WORDS if key(name) in self.notes else _KEPT if likely in ("", caller) else likely
        if letters not in self.near:
            return guess
        near = [self.by_letters[each] for each in self.near[letters]]
        options = {each: each for each in (guess, *near) if each not in (_KEPT, _WORDS)}
        options |= {_KEPT: "A table to come", _WORDS: "Just words"}
        return reading.decide(_topic(name), f"“{excerpt(name)}” is", options, guess)

    def _misspelled(self, letters: str) -> str:
        """The table whose name differs only in spacing, a plural, a dropped letter or a swap."""
        slips = (each for each in self.near.get(letters, ()) if _is_slip(letters, each))
        found = letters if letters in self.by_letters else next(slips, "")
        return self.by_letters[found] if found else ""


def _topic(name: str) -> str:
    return Reading().of([key(name)]).key


def _warnings(meant: dict[str, str], reading: Reading) -> list[str]:
    """Of what the GM has chosen, only a missing table is still worth a word."""
    guessed = {name: to for name, to in meant.items() if not reading.answer(_topic(name))}
    warnings = [
        f"“{name}” was taken to mean {to}."
        for name, to in guessed.items()
        if to not in (_KEPT, _WORDS)
    ]
    if missing := _quoted(meant, _KEPT):
        warnings.append(f"There is no table for the link to {missing}.")
    if words := _quoted(guessed, _WORDS):
        warnings.append(f"Read as plain words, since no table has the name: {words}.")
    return warnings


def _quoted(meant: dict[str, str], target: str) -> str:
    names = [f"“{excerpt(name, MAX_NAME)}”" for name, to in meant.items() if to == target]
    return some(names) if names else ""


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()).removesuffix("s")


def _is_slip(written: str, name: str) -> bool:
    if len(written) < 6 or abs(len(written) - len(name)) > 1 or re.search(r"\d", written + name):
        return False
    differing = (Counter(written) - Counter(name)) + (Counter(name) - Counter(written))
    return differing.total() < 2 and bool(get_close_matches(written, [name], 1, 0.85))
