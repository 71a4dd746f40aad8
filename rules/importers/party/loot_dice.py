"""The dice that say how many or how much, in a list of loot."""

import re

from rules.engine import dice
from rules.engine.amounts import COINS
from rules.engine.errors import Refusal
from rules.engine.roller import Roller
from rules.importers.party import gear

_DICE_OF_COINS = re.compile(rf"(?<=\d)(?={COINS}\b)", re.IGNORECASE)
_THEN_A_UNIT = re.compile(rf" (?:{COINS}|sp|uses|charges|doses)\b", re.IGNORECASE)
# Dice count only a plural: those of "Mace, d8 crushing" are its damage.
_THEN_THINGS = re.compile(r"(?: [x×] \w++|(?: [^\W\d]++){0,3}? [^\W\d]+s\b)", re.IGNORECASE)
_BEFORE_A_THING = re.compile(r"(?:\n[-*•\d.) \t]*|[,;:] ?| (?:and|plus|&) )\Z", re.IGNORECASE)


def roll_amounts(text: str, roller: Roller) -> tuple[str, list[str]]:
    """The list with a number in place of the dice of "3d6 gp" or "1d4 gems", and those rolls."""
    text = _DICE_OF_COINS.sub(" ", text)
    pieces, rolls, end = [], list[str](), 0
    for where, found in dice.find(text):
        opens = _BEFORE_A_THING.search(f"\n{text[max(0, where.start - 40) : where.start]}")
        things = _THEN_THINGS.match(text, where.stop) if opens else None
        if word := _THEN_A_UNIT.match(text, where.stop) or things:
            if len(rolls) == gear.MAX_ITEMS:
                raise Refusal(gear.TOO_MANY_ITEMS)
            total = max(1, roller.total(f"amount/{len(rolls)}:{found}", found))
            pieces += [text[end : where.start], str(total)]
            rolls.append(f"{text[where]}{word[0]}: {total}")
            end = where.stop
    return "".join([*pieces, text[end:]]), rolls
