"""Counting the ways that a pool can fall, without listing them.

Whether a face matches depends only on how many dice show it, and on whether any shows a Respite.
So each face has two lists, by the number of dice: the ways to match and the ways not to. Faces are
put together by dealing the dice out between them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rules.engine.pool import MAX_POOL, NOTHING, Face, PoolRules

# How many ordered rolls there are of some kind, by the number of dice.
Ways = tuple[int, ...]

_SIZES = range(MAX_POOL + 1)
_NO_DICE: Ways = (1, *[0] * MAX_POOL)
_ANY: Ways = (1,) * len(_SIZES)
_CHOOSE = [[comb(dice, some) for some in range(dice + 1)] for dice in _SIZES]
_RESPITE, _SPOOR, _ENCOUNTER = Face.RESPITE.slug, Face.SPOOR.slug, Face.ENCOUNTER.slug


class Matched(NamedTuple):
    """How many faces of each kind match. Only whether any other does matters to what follows."""

    respites: int
    spoors: int
    encounters: int
    others: bool


def needed(rules: PoolRules, any_respite: bool) -> int:
    """The dice for a match of anything but a Respite."""
    return rules.match + (any_respite and rules.respite_raises_match)


def extras(rules: PoolRules, face: str, showing: int, any_respite: bool) -> int | None:
    """What so many dice of one face bring beyond a match, or None if they are no match."""
    if face == _RESPITE:
        return 0 if rules.respite_matches and showing >= rules.match else None
    if face == NOTHING or showing < (least := needed(rules, any_respite)):
        return None
    return {"past_match": showing - rules.match, "past_needed": showing - least}.get(
        rules.extras, 0
    )


@lru_cache(maxsize=4096)
def _deal(one: Ways, other: Ways) -> Ways:
    some = [(dice, ways) for dice, ways in enumerate(one) if ways]
    return tuple(
        sum(
            _CHOOSE[total][dice] * ways * other[total - dice]
            for dice, ways in some
            if dice <= total
        )
        for total in _SIZES
    )


def _minus(one: Ways, other: Ways) -> Ways:
    return tuple(a - b for a, b in zip(one, other, strict=True))


def _among(one: Ways, faces: int) -> Ways:
    return _deal(one, _among(one, faces - 1)) if faces else _NO_DICE


def _hits(rules: PoolRules, face: str, any_respite: bool) -> Ways:
    return tuple(int(extras(rules, face, dice, any_respite) is not None) for dice in _SIZES)


def _by_number(hit: Ways, faces: int, most: int) -> list[Ways]:
    """For so many faces that match alike: the ways for none of them to match, one, and on."""
    miss = _minus(_ANY, hit)
    return [
        tuple(comb(faces, n) * ways for ways in _deal(_among(hit, n), _among(miss, faces - n)))
        for n in range(min(faces, most) + 1)
    ]


def _respites(rules: PoolRules, any_respite: bool, most: int) -> list[Ways]:
    if not any_respite:
        return [_NO_DICE]
    none, *some = _by_number(_hits(rules, _RESPITE, True), rules.faces.count(_RESPITE), most)
    return [_minus(none, _NO_DICE), *some]


@lru_cache(maxsize=256)
def by_matches(rules: PoolRules, but: frozenset[str]) -> Mapping[Matched, Ways]:
    """Of the rolls in which no face of `but` matches."""
    total: dict[Matched, Ways] = {}
    for any_respite in (False, True):
        for matched, ways in _by_matches(rules, but, any_respite):
            had = total.get(matched, [0] * len(ways))
            total[matched] = tuple(a + b for a, b in zip(had, ways, strict=True))
    return total


def _by_matches(
    rules: PoolRules, but: frozenset[str], any_respite: bool
) -> Iterator[tuple[Matched, Ways]]:
    hit, faces = _hits(rules, _SPOOR, any_respite), Counter(rules.faces)
    most = defaultdict(lambda: rules.die, dict.fromkeys(but, 0))
    others = [each for each in rules.faces if each not in (_RESPITE, _SPOOR, _ENCOUNTER, NOTHING)]
    miss, free = _minus(_ANY, hit), sum(each not in but for each in others)
    quiet = _deal(_among(_ANY, faces[NOTHING]), _among(miss, len(others)))
    every = _deal(_among(_ANY, faces[NOTHING] + free), _among(miss, len(others) - free))
    for other, rest in ((False, quiet), (True, _minus(every, quiet))):
        for encounters, met in enumerate(_by_number(hit, faces[_ENCOUNTER], most[_ENCOUNTER])):
            for spoors, signs in enumerate(_by_number(hit, faces[_SPOOR], most[_SPOOR])):
                so_far = _deal(signs, _deal(met, rest))
                for respites, calm in enumerate(_respites(rules, any_respite, most[_RESPITE])):
                    if any(ways := _deal(calm, so_far)):
                        yield Matched(respites, spoors, encounters, other), ways


def by_extras(rules: PoolRules, face: str, dice: int) -> Counter[int]:
    """In how many rolls of `dice` one face of that kind matches, by the number of its extras."""
    rolls, calm = Counter[int](), rules.faces.count(_RESPITE) * (face != _RESPITE)
    for showing in range(dice + 1):
        every, without = (
            (rules.die - 1) ** (dice - showing),
            (rules.die - 1 - calm) ** (dice - showing),
        )
        for any_respite, ways in ((False, without), (True, every - without)):
            if (more := extras(rules, face, showing, any_respite)) is not None:
                rolls[more] += comb(dice, showing) * ways
    return rolls


@lru_cache(maxsize=16)
def at_most_one_event(rules: PoolRules) -> Ways:
    """A Respite is no event here."""
    events = [each for each in rules.faces if each not in (_RESPITE, NOTHING)]
    blank, found = _among(_ANY, rules.faces.count(NOTHING)), []
    for any_respite in (False, True):
        calm = _minus(_among(_ANY, rules.faces.count(_RESPITE)), _NO_DICE)
        rest = _deal(blank, calm if any_respite else _NO_DICE)
        hit = _hits(rules, _SPOOR, any_respite)
        bare = tuple(int(extras(rules, _SPOOR, dice, any_respite) == 0) for dice in _SIZES)
        found.append(_deal(rest, _among(miss := _minus(_ANY, hit), len(events))))
        for face in events:
            once = hit if face in (_SPOOR, _ENCOUNTER) else bare
            found.append(_deal(once, _deal(rest, _among(miss, len(events) - 1))))
    return tuple(map(sum, zip(*found, strict=True)))
