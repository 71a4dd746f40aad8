"""A line of a shop's list: a thing as in a list of gear, and its price."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.engine import amounts
from rules.engine.amounts import COINS, NUMBER
from rules.engine.errors import Refusal
from rules.engine.party import MAX_VALUE
from rules.engine.words import excerpt
from rules.importers.party import gear
from rules.importers.party.gear import ItemDraft
from rules.importers.party.gear_list import read_gear

# In a shop's list: "Rope (5 gp)", "Rope … 5 gp", "Rope, 5" or "5 gp Rope".
_SHOP_COINS = rf"(?:{COINS}|g|c|cr|credits?)\.?"
_BEFORE_A_PRICE = " \t\xa0,;:|=.…–—-"
_PRICE_AT_THE_END = re.compile(
    rf"(?:\(({NUMBER}) ?{_SHOP_COINS}\)"
    rf"|(?<=[{_BEFORE_A_PRICE}])({NUMBER})(?:\s{{0,9}}{_SHOP_COINS})?)$",
    re.IGNORECASE,
)
_PRICE_FIRST = re.compile(rf"({NUMBER}) ?{_SHOP_COINS}(?=[{_BEFORE_A_PRICE}].)", re.IGNORECASE)
_OTHER_COINS = re.compile(r"(?i)[0-9]\s*+(?:sp|cp|ep|pp|silver|copper)\)?$")
_LONGEST_WARE = 300


def read_ware(line: str, known: Iterable[ItemDraft] = ()) -> tuple[ItemDraft, int]:
    """A ware has no notes, so they stay in its name."""
    if len(line) > _LONGEST_WARE:
        raise Refusal(f"A line can have {_LONGEST_WARE} characters.")
    if _OTHER_COINS.search(line):
        raise Refusal("There is one kind of coin here. Give the price as a plain number.")
    if re.search(rf"(?i)[0-9][.,][0-9]{{1,2}}(?: ?{_SHOP_COINS})?\)?$", line):
        raise Refusal("A price is a whole number of coins.")
    first, last = _PRICE_FIRST.match(line), _PRICE_AT_THE_END.search(line)
    if last and line[: last.start()].strip(_BEFORE_A_PRICE):
        line, price = line[: last.start()].rstrip(_BEFORE_A_PRICE), last[1] or last[2]
    else:
        line, price = (
            (line[first.end() :].lstrip(_BEFORE_A_PRICE), first[1]) if first else (line, "0")
        )
    if amounts.number(price) > MAX_VALUE:
        raise Refusal(f"A price can be {MAX_VALUE:,} at most.")
    ware, *more = read_gear(line, known)
    if more:
        raise Refusal("Give one thing to a line.")
    if kind := re.sub(r"^Worth [0-9,]++(?: each)?,? ?", "", ware.notes):
        ware = replace(ware, name=excerpt(f"{ware.name} ({kind})", gear.MAX_NAME))
    return replace(ware, notes=""), amounts.number(price) or ware.value
