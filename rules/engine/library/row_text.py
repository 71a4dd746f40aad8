"""What a row's text holds besides words: stat lines, damage dice, and how many of each creature."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.engine import amounts, dice
from rules.engine.creatures import Creature
from rules.engine.dice import Dice
from rules.engine.library import stat_line
from rules.engine.library.stat_line import BETWEEN, STAT, kind_of
from rules.engine.words import singular

_MOST_STAT_LINES = 12
_THEN_AN_ATTACK = re.compile(
    r"(?i)[,;.] ?(?:attacks?: )?(?:[^,;.()]{1,40}\(1?d[0-9]|1?d[0-9]+ \w|\w+ 1?d[0-9]+(?:,|$))"
)
_THEN_SAVES = re.compile(rf"(?:[,;] ?{stat_line.UNKNOWN_STAT}){{3}}")
_NUMBER_ASIDE = re.compile(r"(?>(?:[-+*/][0-9*]{0,3})*)(?: ?[(\[][^()\[\]]{0,40}[)\]])?")
_WEAPON = re.compile(
    r"(?i)(?:\b(?:attack|bite|claw|talon|fang|tooth|teeth|tusk|horn|sting|stinger|beak|tail|slam"
    r"|gore|maul|touch|breath|jaw|pincer|tentacle|fist|kick|hoof|hooves|spit|club|cudgel|mace|flail"
    r"|spear|pike|lance|halberd|javelin|dagger|knife|knives|blade|rapier|sab(?:er|re)|cutlass|staff"
    r"|whip|sling|dart|musket|pistol|rifle|bomb|weapon|damage)|sword|axe|bow|hammer)s?:? ?\(?$"
)
_HARM = re.compile(r"(?i) (?:\w+ )?(?:damage|dmg)\b")
_WEAPON_TRAITS = re.compile(r"(?i),? (?:blast|bulky|hefty|ignor\w+ armou?r|(?:\w+ )?damage|dmg)\b")
_GROUP = r"(?:an?|the) (?:\w{1,20} ){1,3}of "
_COUNT = re.compile(rf"(?i)\b{amounts.AMOUNT}(?= (?!{amounts.MEASURE})[^\W\d]| ×)")
_OPENING = re.compile(rf"(?i)(?:{_GROUP})?")
# What may stand between a number and the name that it counts: "3 large, hungry wolves".
_ADJECTIVES = re.compile(
    r"(?i)(?: ×)?(?: (?!(?:and|or|with|of|by|in|on|at|to|from|the|an?)\b)[^\W\d][\w'’-]*+,?){0,3} "
)
_COUNT_AFTER = re.compile(r"(?i) ?(?:\(x?|[x×] ?)([0-9]{1,4})(?:\)|(?=[,;.]| and |$))")
_LEADING = re.compile(
    rf"(?i)^(?:\W|{_GROUP}(?=d?[0-9]|(?!an? ){amounts.IN_WORDS})"
    rf"|(?:and|with|plus|led by|the|x|[0-9]*+d[0-9]++|{amounts.AMOUNT})\b)*"
)
_AFTER_THE_NAME = re.compile(
    r"[,:;.(–—]| - | (?:in|on|at|with|who|that|from|and|are|is|[a-z]{3,}ing(?= (?:an?|the|for|over"
    r"|at|in|on|to|you)\b))\b"
)


def stats_start(text: str, start: int = 0, *, alone: bool = False) -> int | None:
    """Where a run of stats begins. With `alone`, one number that stands apart will do."""
    for stat in STAT.finditer(text, start):
        if not re.search(
            r"(?:^|[:,;.(\[|–—-]|  )\s{0,9}$", text[max(0, stat.start() - 9) : stat.start()]
        ):
            if _run(text, stat) > 2 or (_run(text, stat) > 1 and alone):
                return stat.start()
        elif _run(text, stat) > 1 or (alone and re.match(r" ?([,;.()\[\]]|$)", text[stat.end() :])):
            return stat.start()
    return None


def _run(text: str, first: re.Match[str]) -> int:
    """How many stats and attacks follow one another from here, counting to three."""
    stat, length = first, 1
    while length < 3:
        aside = _NUMBER_ASIDE.match(text, stat.end())
        gap = BETWEEN.match(text, aside.end() if aside else stat.end())
        if not (gap and (following := STAT.match(text, gap.end()))):
            goes_on = (each.match(text, stat.end()) for each in (_THEN_AN_ATTACK, _THEN_SAVES))
            return length + 2 if kind_of(stat) == "guard" and any(goes_on) else length
        stat, length = following, length + 1
    return length


@lru_cache(maxsize=256)
def take_stats(text: str, *, alone: bool = False) -> tuple[str, tuple[Creature, ...]]:
    """The text without its stat lines, and their creatures, named by the words before each."""
    kept, creatures, at = "", list[Creature](), 0
    while len(creatures) < _MOST_STAT_LINES:
        if (start := stats_start(text, at, alone=alone)) is None:
            break
        cut, end, resume = _extent(text, start)
        before = text[at : max(at, cut)]
        if not (reading := stat_line.read(text[start:end], name_in(before))):
            break
        creatures.append(reading.creature)
        kept, at = kept + before.rstrip(" ,;:.|–—-"), resume
    if not creatures:
        return text, ()
    return (kept + text[at:]).strip() or creatures[0].name, tuple(creatures)


def _extent(text: str, start: int) -> tuple[int, int, int]:
    """Where to cut, where the line ends, and where the text goes on.

    It fills its brackets. With none, it runs to the end or to the next creature.
    """
    if (opening := text[:start].rstrip()).endswith(("(", "[")):
        depth = 1
        for mark in re.finditer(r"[()\[\]]", text[start:]):
            if not (depth := depth + (1 if mark[0] in "([" else -1)):
                return len(opening) - 1, start + mark.start(), start + mark.end()
        return len(opening) - 1, len(text), len(text)
    guards = [stat.start() for stat in STAT.finditer(text, start) if kind_of(stat) == "guard"]
    breaks = re.compile(r"[;.] |,? (?:and|with|led by) ").finditer(text, *guards[:2])
    ends = [each.start() for each in breaks if not STAT.match(text, each.end())]
    another = ends and len(guards) > 1 and stats_start(text, ends[-1]) is not None
    end = ends[-1] if another else len(text)
    return start, end, end


def name_in(text: str) -> str:
    """One of those that the text tells of: "2d4 gray wolves, howling" gives "Gray wolf"."""
    words = re.sub(r"\(e?s\)", "", _LEADING.sub("", text.strip()))
    name = _AFTER_THE_NAME.split(words, maxsplit=1)[0].strip(" -")
    is_several = any(_amounts(text[: text.find(name)] + name[:1]))
    if "s)" not in text and (is_several or any(dice.find(text)) or name.endswith("ves")):
        name = singular(name)
    return name[:1].upper() + name[1:] or "Creature"


def rolled_dice(text: str, *, fighting: bool = False) -> Iterator[tuple[slice, Dice]]:
    """The dice to roll as the row is told. A weapon's stay dice, as does a creature's damage."""
    for where, found in dice.find(text):
        before, after = text[max(0, where.start - 80) : where.start], text[where.stop :][:40]
        if not (_is_a_weapons(before, text[where], after) or (fighting and _HARM.match(after))):
            yield where, found


def _is_a_weapons(before: str, written: str, after: str) -> bool:
    if not before.endswith("("):
        return bool(_WEAPON.search(before) and re.match(r"[,;.)]| damage|$", after))
    is_one_die = re.fullmatch(r"(?i)1?d[0-9]+(?: ?\+ ?(?:1?d)?[0-9]+)*", written)
    if _WEAPON_TRAITS.match(after) or (is_one_die and _WEAPON.search(before)):
        return True
    # "Goblins (d6)" is how many. "Goblins, rusty hooks (d6)" is what they hit with.
    follows_a_name = re.search(r"[,:;]| with ", before) or " or " in before
    return bool(written[0] in "dD" and follows_a_name and after.startswith(")"))


def written_count(text: str, creatures: Sequence[Creature] = ()) -> tuple[slice, Dice] | None:
    """The amount that says how many come.

    It stands before a creature's name, else opens the text, else is dice alone in brackets.
    """
    found = _amounts(text)
    names = [each.start for each in mentions(creatures, text).values()]
    named = [
        each for each in found if any(_ADJECTIVES.fullmatch(text, each[0].stop, n) for n in names)
    ]
    opening = _OPENING.match(text)
    opens = [each for each in found if each[0].start in (0, opening and opening.end())]
    bracketed = [
        (where, each)
        for where, each in found[:1]
        if (text[where.start - 1], text[where.stop : where.stop + 1]) == ("(", ")")
    ]
    # In "2 ogres and 1d6 wolves", a number appearing means the dice.
    named.sort(key=lambda each: each[1].low == each[1].high)
    return next(iter([*named, *opens, *bracketed]), None)


def _amounts(text: str) -> list[tuple[slice, Dice]]:
    """Dice and numbers, in their order. "A" and "one" are left as the words that they are."""
    found = list(rolled_dice(text, fighting=True))
    in_dice = {at for where, _ in found for at in range(where.start, where.stop)}
    for count in _COUNT.finditer(text):
        number = amounts.number(count[0])
        if count.start() not in in_dice and (count[0] == "1" or 1 < number < 10_000):
            found.append((slice(*count.span()), dice.parse(str(number))))
    return sorted(found, key=lambda each: each[0].start)


def groups(
    creatures: Sequence[Creature], told: str, number: int
) -> tuple[tuple[Creature, int], ...]:
    """How many of each: the number that stands by its name, once the dice are rolled."""
    if len(creatures) == 1:
        return ((creatures[0], number),)
    counts, start = {}, 0
    for n, where in sorted(mentions(creatures, told).items(), key=lambda each: each[1].start):
        before = _COUNT.findall(told[start : where.start + 1])
        after = _COUNT_AFTER.match(told, where.stop)
        counts[n] = max(1, amounts.number(after[1] if after else before[-1] if before else "1"))
        start = after.end() if after else where.stop
    for n in range(len(creatures)):
        counts.setdefault(n, 1 if number in counts.values() else number)
    return tuple((creatures[n], count) for n, count in counts.items())


def mentions(creatures: Sequence[Creature], text: str) -> dict[int, slice]:
    """Where each is named: by its whole name, or else its last word.

    Long names go first and keep their words, so that a Bandit is not found in "bandit captain".
    """
    whole = sorted(enumerate(each.name for each in creatures), key=lambda each: -len(each[1]))
    found: dict[int, slice] = {}
    for n, name in [*whole, *((n, name.rpartition(" ")[2]) for n, name in whole)]:
        # A plural changes up to two of a word's last letters.
        stem = re.sub(r"(?i)(?<=\w\w)(?:fe?|y)$|(?<=m)an$", "", name)
        ending = r"\w{0,3}" if stem == name else "(?:fe?|ves|fs|y|ys|ies|an|ans|en)"
        if n not in found and (at := re.search(rf"(?i)\b{re.escape(stem)}{ending}\b", text)):
            found[n] = slice(*at.span())
            text = text[: at.start()] + "\0" * len(at[0]) + text[at.end() :]
    return found
