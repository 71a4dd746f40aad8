"""A place's exits: from a list such as "north door to 2; hatch (locked) to 5", or from prose."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping

from rules.engine import amounts
from rules.engine.world import compass
from rules.importers.world import headings
from rules.importers.world.draft import MAX_STEPS, ExitDraft, PlaceDraft
from rules.importers.world.headings import KEY, NOUN

_LONGEST = 400
_WAYS = (
    "trap ?door|doorway|door|gate|grate|archway|arch|staircase|stairs?|steps|ladder|rope|tunnel"
    "|passage(?:way)?|corridor|hallway|crawlway|hatch|shaft|chute|hole|bridge|path|road|track|trail"
    "|ford|ramp|opening|crack|portcullis"
)
_WAY = re.compile(rf"(?i)\b({_WAYS})s?\b")
_MOVES = re.compile(
    r"(?i)\b(?:lead|open|connect|descend|climb|ascend|continue|drop|exit|go(?:es)\b)"
)
_SECRET = re.compile(r"(?i)\b(?:secret|hidden|concealed)\b")
_SHUT = re.compile(r"(?i)\b(?:shut|locked|barred|sealed|stuck|bolted)\b")
_ONE_WAY = re.compile(r"(?i)\bone[- ]way\b")
_LENGTH = re.compile(rf"(?i)\b({amounts.AMOUNT}) (turn|watch)(?:e?s)?\b")
_FLAGS = (_SECRET, _SHUT, _ONE_WAY, _LENGTH)
_PIECE = re.compile(r"(?>(?:“[^“”]*+”|\([^()]*+\)|\[\[[^\[\]]*+\]\]|<!--[^<>]*+>|[^,;])+)")
_LITERAL = re.compile(r"“([^“”]*+)”")
_ASIDE = re.compile(r"\(([^()]*+)\)")
_PATH = re.compile(r"<!-- path ((?>(?:-?[0-9]++,-?[0-9]++ )+))-->")
_LINK = re.compile(r"\[\[(?:[^\[\]#|]*+#)?([^\[\]|]++)(?:\|[^\[\]]*+)?\]\]")
_TO = r"(?:\b(?i:to|into|towards?)\b|→|->|=>|:| [-–—])"
_BEYOND = re.compile(rf"\bto ({KEY}|[A-Z]) in “([^“”]++)”")
_OUT = re.compile(r"(?i)(?:\bto )?(?:the )?\b(?:out(?:side)?|surface)\W{0,3}$")
_NAMED = re.compile(rf"{_TO} ?(?:(?i:the) )?([^():→]{{1,100}})")
_REFERENCES = [
    re.compile(rf"\b{NOUN} ?#?({KEY}|[A-Z])\b"),
    re.compile(rf"\((?:(?i:to|see) )?#?({KEY})\)"),
    re.compile(rf"(?<![0-9] )(?:\b(?i:to|into|towards?|from)|→|->) ?\*\*({KEY})\*\*"),
    re.compile(
        rf"(?<![0-9] )(?:\b(?i:to|into|towards?)|→|->) ?#?({KEY})(?!\w| [a-z]|['’%]|[.,][0-9])"
    ),
]
_LISTED = re.compile(rf"(?:{_TO}|^|\() ?(?:{NOUN} ?)?#?((?i:{KEY})|[A-Z])(?![\w’'])")
_EDGES = " .,:;-–—→>"


class Finder:
    """Knows a site's places, by key and by name."""

    def __init__(self, places: Iterable[PlaceDraft]) -> None:
        self._keys, self._names = dict[str, str](), dict[str, str]()
        for place in places:
            self._keys[place.key.casefold()] = place.key
            self._names.setdefault(place.name.casefold().removeprefix("the "), place.key)
        for key in list(self._keys.values()):
            for part in re.split("[-&/]", key) if key[0].isdigit() else ():
                self._keys.setdefault(part, key)

    def listed(self, origin: str, lines: list[str]) -> tuple[list[ExitDraft], list[str]]:
        """The exits, and whatever leads nowhere that is known."""
        found: list[ExitDraft] = []
        unread: list[str] = []
        for line in lines:
            pending, before = "", len(found)
            for piece in (each.strip() for each in _PIECE.findall(line)):
                if re.fullmatch(r"(?i)(?:none|[-–—])?\.?", piece):
                    continue
                if not pending and found[before:] and _is_all_flags(piece):
                    _flag(found[-1], piece)
                elif len(piece) > _LONGEST * 4 or not (way := self._read(origin, pending + piece)):
                    pending += f"{piece}, "
                    if re.search(rf"{_TO} ?\w", piece[:_LONGEST]) or len(pending) > _LONGEST:
                        unread.append(pending.rstrip(", "))
                        pending = ""
                else:
                    found.append(way)
                    pending = ""
            unread += filter(None, [pending.rstrip(", ")])
        return found, unread

    def in_prose(self, origin: str, text: str) -> list[ExitDraft]:
        """Its labels use only our own few words, since players read them."""
        found: dict[str, ExitDraft] = {}
        for sentence in (each[:_LONGEST] for each in re.split(r"(?<=[.;!?]) |\n", text)):
            start = 0
            for end, key in sorted(self._mentioned(sentence)):
                clause, start = sentence[start:end], end
                if key not in (origin, *found) and (
                    _WAY.search(sentence) or _MOVES.search(sentence)
                ):
                    way = ExitDraft(origin, key, _own_words(clause), from_prose=True)
                    way.secret, way.shut = (
                        bool(_SECRET.search(sentence)),
                        bool(_SHUT.search(clause)),
                    )
                    found[key] = way
        return list(found.values())

    def _mentioned(self, sentence: str) -> Iterator[tuple[int, str]]:
        for link in _LINK.finditer(sentence):
            if key := self._linked(link[1]):
                yield link.end(), key
        for pattern in _REFERENCES:
            for found in pattern.finditer(sentence):
                if key := self._keys.get(found[1].casefold()):
                    yield found.end(), key

    def _linked(self, words: str) -> str | None:
        opening = headings.opening(f"# {words}")
        named = self._names.get(words.strip(_EDGES).casefold().removeprefix("the "))
        return named or (opening and self._keys.get(opening.key.casefold())) or None

    def _read(self, origin: str, text: str) -> ExitDraft | None:
        way = ExitDraft(origin, None)
        if path := _PATH.search(text):
            corners = re.findall(r"(-?[0-9]{1,6}),(-?[0-9]{1,6})\b", path[1])
            way.path, text = [[int(x), int(y)] for x, y in corners], text.replace(path[0], "")
        literal = _LITERAL.match(text)
        text = text[literal.end() if literal else 0 :][:_LONGEST]
        text = headings.plain(_LINK.sub(lambda link: self._linked(link[1]) or link[1], text))
        _flag(way, text)
        bare = _ASIDE.sub(lambda aside: "" if _has_flags(aside[1]) else aside[0], text).strip()
        if (label := self._aim(way, _LENGTH.sub("", bare))) is None or way.target == origin:
            return None
        way.label = literal[1] if literal else _without_flags(label)
        return way

    def _aim(self, way: ExitDraft, text: str) -> str | None:
        """Say where it leads. Returns the words before that, or None if it is not known."""
        if found := _BEYOND.search(text):
            way.beyond = found[1], found[2]
            return text[: found.start()]
        for found in _LISTED.finditer(text):
            is_direction = compass.named_in(found[1]) and text[found.end() :].strip(_EDGES)
            if not is_direction and (key := self._keys.get(found[1].casefold())):
                way.target = key
                return text[: found.start()] or text[found.end() :].strip("()" + _EDGES)
        for found in _NAMED.finditer(text):
            if key := self._linked(found[1]):
                way.target = key
                return text[: found.start()]
        if key := self._linked(text):
            way.target = key
            return ""
        return text[: out.start()] if (out := _OUT.search(text)) else None


def _has_flags(text: str) -> bool:
    return any(each.search(text) for each in _FLAGS)


def _is_all_flags(text: str) -> bool:
    for each in _FLAGS:
        text = each.sub("", text[:_LONGEST])
    return not re.search(r"\w", text)


def _flag(way: ExitDraft, text: str) -> None:
    way.secret |= bool(_SECRET.search(text))
    way.shut |= bool(_SHUT.search(text))
    way.one_way |= bool(_ONE_WAY.search(text))
    if length := _LENGTH.search(text):
        way.steps = min(MAX_STEPS, max(1, amounts.number(length[1])))
        way.step = length[2].lower()


def _without_flags(label: str) -> str:
    """What is in brackets may be the GM's, so it is left out too."""
    for each in (_ASIDE, *_FLAGS):
        label = each.sub("", label)
    words = " ".join(label.replace(",", " ").split()).strip(_EDGES)
    return re.sub(r"(?i)^(?:an?|the)\b ?| (?:leads?|leading|opens?|goes)$", "", words)


def _own_words(clause: str) -> str:
    noun = _WAY.search(clause)
    slope = re.search(r"(?i)\b(up|down)\b", clause)
    direction = compass.named_in(re.sub(rf"\b{NOUN} \w+", "", clause))
    words = [direction, noun[1] if noun else "", slope[1] if slope and noun else ""]
    return " ".join(filter(None, words)).lower()


def joined(ends: Mapping[str, list[ExitDraft]]) -> list[ExitDraft]:
    """An exit that is written at both of its ends is one exit."""
    exits: list[ExitDraft] = []
    unpaired: dict[tuple[str | None, str | None], deque[ExitDraft]] = defaultdict(deque)
    for way in (each for found in ends.values() for each in found):
        if not way.one_way and (others := unpaired[way.target, way.origin]):
            _pair(others.popleft(), way)
            continue
        exits.append(way)
        if way.target is not None and not way.one_way:
            way.back_label = compass.reverse(way.label)
            unpaired[way.origin, way.target].append(way)
    return exits


def _pair(first: ExitDraft, back: ExitDraft) -> None:
    first.back_label = back.label or first.back_label
    first.label = first.label or compass.reverse(back.label)
    first.secret, first.shut = first.secret or back.secret, first.shut or back.shut
    first.from_prose &= back.from_prose
    first.path = first.path or back.path[::-1]
    if back.step and not first.step:
        first.steps, first.step = back.steps, back.step
