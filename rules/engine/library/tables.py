"""Rolling on a table, and telling what a row says with its dice rolled."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from rules.engine import dice
from rules.engine.creatures import Attack, Creature
from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.library import row_text
from rules.engine.roller import Roller
from rules.engine.words import sentence

MAX_SPAN = 10_000
# In one row.
MAX_TEXT = 10_000
MAX_SIGN = 2_000
MAX_CREATURES = 12


@dataclass(frozen=True, slots=True)
class Row:
    low: int
    high: int
    text: str
    appearing: str = ""
    sign: str = ""
    # For the GM alone: Reveal never shows it.
    note: str = ""
    # From the bestiary. The text and the note may hold stat lines of their own.
    creatures: tuple[Creature, ...] = ()


@dataclass(frozen=True, slots=True)
class RollTable:
    name: str
    dice: Dice
    rows: tuple[Row, ...]
    id: int | None = field(default=None, compare=False)
    # The table that a link in its rows means, by the name in that link.
    find: Callable[[str], "RollTable | None"] = field(
        default=lambda name: None, compare=False, repr=False
    )

    def roll(self, roller: Roller, label: str = "Table row") -> tuple[int, tuple[Row, ...]]:
        """The total and every row that it names: rows may overlap, or leave a gap."""
        label = label if self.dice.low < self.dice.high else ""
        total = roller.total("row", self.dice, label, self.id)
        return total, tuple(row for row in self.rows if row.low <= total <= row.high)


@dataclass(frozen=True, slots=True)
class Environment:
    events: RollTable | None = None
    encounters: RollTable | None = None
    grind_order: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Arrival:
    """Who turns up for one row."""

    text: str
    # Each kind of creature, and how many. With no stats in the row, there is only `number`.
    groups: tuple[tuple[Creature, int], ...]
    number: int
    note: str = ""


def dump_rows(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """As JSON, for a waiting spoor and for a replay."""
    stored: list[dict[str, Any]] = json.loads(json.dumps([asdict(row) for row in rows]))
    return [{key: value for key, value in row.items() if value != []} for row in stored]


def load_rows(stored: Sequence[dict[str, Any]]) -> tuple[Row, ...]:
    return tuple(
        replace(Row(**row), creatures=tuple(map(_load_creature, row.get("creatures", ()))))
        for row in stored
    )


def _load_creature(stored: dict[str, Any]) -> Creature:
    attacks = tuple(Attack(**each | {"dice": tuple(each["dice"])}) for each in stored["attacks"])
    return replace(Creature(**stored), saves=tuple(stored["saves"]), attacks=attacks)


def table_dice(text: str) -> Dice:
    """Read the dice that a table is rolled with."""
    parsed = dice.parse(text)
    if parsed.high - parsed.low >= MAX_SPAN:
        raise Refusal(f"A table's dice can span {MAX_SPAN:,} results at most; {parsed} spans more.")
    return parsed


def outcomes(rolled_with: Dice) -> list[int]:
    """Every total that a table's dice can show, in order."""
    # Bit n stands for the total low + n, so adding a term is a shift.
    reached = 1
    for term in rolled_with.terms:
        lowest, before, reached = term.bounds[0], reached, 0
        for total in term.totals:
            reached |= before << (total * term.factor - lowest)
    low = rolled_with.low
    return [low + n for n in range(reached.bit_length()) if reached >> n & 1]


def kept(
    roller: Roller, look_up: Callable[[], tuple[tuple[Row, ...], str]]
) -> tuple[tuple[Row, ...], str]:
    """Rows, and the small print that says how they came. An edit of a table spares a replay."""

    def stored() -> dict[str, Any]:
        rows, detail = look_up()
        return {"rows": dump_rows(rows), "detail": detail}

    found = roller.keep("table", stored)
    return load_rows(found["rows"]), found["detail"]


def tell(rows: Sequence[Row], roller: Roller) -> str:
    """The rows' text, with each of the dice in it rolled."""
    told = [_rolled_in(row.text, roller.at(n)) for n, row in enumerate(rows)]
    return " Also: ".join([*map(sentence, told[:-1]), *told[-1:]])


def signs(rows: Sequence[Row], roller: Roller) -> str:
    """What the rows leave for the party to find, with any dice rolled."""
    return "; ".join(_rolled_in(row.sign, roller.at(n)) for n, row in enumerate(rows) if row.sign)


def roll_in(text: str, roller: Roller, *, but: Dice | None = None) -> str:
    """Part of a row, with its dice rolled. The first that are `but` are left for later."""
    found = list(row_text.rolled_dice(text, fighting=True))
    spared = next((each for each in found if each[1] == but), None)
    return _write_in(text, _roll_all((each for each in found if each != spared), roller))


def _rolled_in(text: str, roller: Roller) -> str:
    text = row_text.take_stats(text)[0]
    numbers = _roll_all(row_text.rolled_dice(text), roller)
    return _agree(
        _write_in(text, numbers), numbers[0][1] if numbers else _written_count(text)[1].high
    )


def _roll_all(places: Iterable[tuple[slice, Dice]], roller: Roller) -> list[tuple[slice, int]]:
    return [
        (where, max(0, roller.total(f"{where.start}:{found}", found))) for where, found in places
    ]


def _write_in(text: str, numbers: list[tuple[slice, int]]) -> str:
    """From the end backwards, so that each "(s)" follows the nearest number before it."""
    for where, number in sorted(numbers, reverse=True):
        text = f"{text[: where.start]}{number}{_agree(text[where.stop :], number)}"
    return text


def appearing(row: Row) -> Dice:
    """The row's number appearing: its own, else the one that its text gives, else 1."""
    if row.appearing:
        return dice.parse(row.appearing)
    return _written_count(_words(row), creatures_of(row))[1]


def foretell(row: Row) -> str:
    """Who is to come, before their number is rolled."""
    return _agree(_words(row), appearing(row).high)


def meet(row: Row, extras: int, rules: HouseRules, roller: Roller) -> Arrival:
    """Who turns up, with the number rolled in place of its dice."""
    each = appearing(row)
    rolls = 1 + extras if rules.extras_roll_again else 1
    label = "Number appearing" if each.low < each.high else ""
    # The dice are part of the key, so that a replay with another row rolls afresh.
    number = sum(max(1, roller.total(f"appearing/{n}:{each}", each, label)) for n in range(rolls))
    number += 0 if rules.extras_roll_again else extras

    text = _numbered(row, each, number, roller)
    return Arrival(text, row_text.groups(creatures_of(row), text, number), number, row.note)


def creatures_of(row: Row) -> tuple[Creature, ...]:
    """Those that it points to, and those of any stat lines in its text or its note."""
    text, written = row_text.take_stats(row.text, alone=True)
    noted = row_text.take_stats(row.note)[1]
    if noted and row_text.stats_start(row.note) == 0:
        noted = (replace(noted[0], name=row_text.name_in(text)), *noted[1:])
    return (*row.creatures, *written, *noted)


def _words(row: Row) -> str:
    return row_text.take_stats(row.text, alone=True)[0]


def _numbered(row: Row, each: Dice, number: int, roller: Roller) -> str:
    """The text with `number` in place of the dice that it was rolled on, and the rest rolled."""
    text = _words(row)
    where, written = _written_count(text, creatures_of(row))
    if written != each:
        found = row_text.rolled_dice(text, fighting=True)
        where = next((place for place, its in found if its == each), where)
    elif where and written.low == written.high == number:
        return _agree(roll_in(text, roller), number)
    if not where and max(number, each.high) > 1:
        text, where = f"1 × {text}", slice(0, 1)
    others = (other for other in row_text.rolled_dice(text, fighting=True) if other[0] != where)
    numbers = _roll_all(others, roller) + ([(where, number)] if where else [])
    return _agree(_write_in(text, numbers), number)


def _written_count(text: str, creatures: Sequence[Creature] = ()) -> tuple[slice | None, Dice]:
    return row_text.written_count(text, creatures) or (None, dice.parse("1"))


def _agree(text: str, number: int) -> str:
    """Settle "ghoul(s)" and "leech(es)"."""
    return re.sub(r"(?<=\w)\((e?s)\)", "" if number == 1 else r"\1", text)
