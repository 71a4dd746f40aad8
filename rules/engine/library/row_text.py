"""What a row's text holds besides words: stat lines, damage dice, and how many of each creature."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.engine import dice
from rules.engine.creatures import Creature
from rules.engine.dice import Dice
from rules.engine.library import stat_line
from rules.engine.library.stat_line import BETWEEN, STAT, kind_of

_MOST_STAT_LINES = 12
_THEN_AN_ATTACK = re.compile(
    r"(?i)[,;.] ?(?:attacks?: )?(?:[^,;.()]{1,40}\(1?d[0-9]|1?d[0-9]+ \w|\w+ 1?d[0-9]+(?:,|$))"
)
_NUMBER_ASIDE = re.compile(r"(?:[-+*/][0-9*]{0,3})*+(?: ?[(\[][^()\[\]]{0,40}[)\]])?")
_WEAPON = re.compile(
    r"(?i)(?:\b(?:attack|bite|claw|talon|fang|tooth|teeth|tusk|horn|sting|stinger|beak|tail|slam"
    r"|gore|maul|touch|breath|jaw|pincer|tentacle|fist|kick|hoof|hooves|spit|club|cudgel|mace|flail"
    r"|spear|pike|lance|halberd|javelin|dagger|knife|knives|blade|rapier|sab(?:er|re)|cutlass|staff"
    r"|whip|sling|dart|musket|pistol|rifle|bomb|weapon|damage)|sword|axe|bow|hammer)s?:? ?\(?$"
)
_HARM = re.compile(r"(?i) (?:\w+ )?(?:damage|dmg)\b")
_WEAPON_TRAITS = re.compile(r"(?i),? (?:blast|bulky|hefty|ignor\w+ armou?r|(?:\w+ )?damage|dmg)\b")
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: n for n, word in enumerate(_NUMBERS.split(), 1)} | {"a": 1, "an": 1}
_COUNT = re.compile(rf"(?i)\b([0-9]{{1,7}}(?= )|{'|'.join(_COUNTS)})\b( × \w+)?")
_LEADING = re.compile(
    rf"(?i)^(?:\W|(?:and|with|plus|led by|the|x|[0-9]*d?[0-9]+|{'|'.join(_COUNTS)})\b)*+"
)
_AFTER_THE_NAME = re.compile(
    r"[,:;.(–—]| - | (?:in|on|at|with|who|that|from|and|are|is|[a-z]{3,}ing(?= (?:an?|the|for|over"
    r"|at|in|on|to|you)\b))\b"
)
_SINGULARS = (
    ("(wol|dwar|el|hal|cal)ves", r"\1f"),
    ("thieves", "thief"),
    ("men", "man"),
    ("(zomb|pix|selk|kelp|brown|faer|nix)ies", r"\1ie"),
    ("ies", "y"),
    ("(ch|sh|ss|x)es", r"\1"),
    ("([^su])s", r"\1"),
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
            attacks = kind_of(stat) == "guard" and _THEN_AN_ATTACK.match(text, stat.end())
            return length + 2 if attacks else length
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
    is_counted = dice.find(text), re.match(r"(?i)\W*(?:[2-9]|[0-9]{2}|two|three|four|five)", text)
    if "s)" not in text and (any(is_counted[0]) or is_counted[1] or name.endswith("ves")):
        name = _singular(name)
    return name[:1].upper() + name[1:] or "Creature"


def _singular(name: str) -> str:
    head, of, tail = name.partition(" of ")
    for plural, one in _SINGULARS:
        if re.search(f"{plural}$", head):
            return re.sub(f"{plural}$", one, head) + of + tail
    return name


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


def groups(
    creatures: Sequence[Creature], told: str, number: int
) -> tuple[tuple[Creature, int], ...]:
    """How many of each: the number that stands before its name, once the dice are rolled."""
    if len(creatures) == 1:
        return ((creatures[0], number),)
    places = [_mention(each, told) for each in creatures]
    named = sorted((place, n) for n, place in enumerate(places) if place is not None)
    starts = [0, *(place for place, _ in named)]
    counts = {
        n: _last_count(told[start:end]) for start, (end, n) in zip(starts, named, strict=False)
    }
    for n in range(len(creatures)):
        counts.setdefault(n, 1 if number in counts.values() else number)
    return tuple((creatures[n], count) for n, count in counts.items())


def _mention(creature: Creature, told: str) -> int | None:
    """By its whole name, or else its last word. Plurals change a word's last two letters."""
    for name in (creature.name, creature.name.rpartition(" ")[2]):
        stem = re.sub(r"(?i)(?<=\w\w)(?:fe?|y|an)$", "", name)
        if found := re.search(rf"(?i)\b{re.escape(stem)}", told):
            return found.start()
    return None


def _last_count(text: str) -> int:
    counts = [each[1].lower() for each in _COUNT.finditer(text)]
    return max(1, _COUNTS.get(counts[-1]) or int(counts[-1])) if counts else 1
