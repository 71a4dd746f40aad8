"""Rolling on a table whose rows call others. What comes out is plain rows, with no links left."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.engine import dice
from rules.engine.creatures import Creature
from rules.engine.errors import Refusal
from rules.engine.house_rules import HouseRules
from rules.engine.library import links, row_text, tables
from rules.engine.library.tables import RollTable, Row
from rules.engine.roller import Roller
from rules.engine.words import excerpt

MAX_DEPTH = 12
_MAX_ROLLS = 100

_SCOPE = "calls"
# The tables from the one that was rolled down to the one in hand.
_Path = tuple[RollTable, ...]


def roll(table: RollTable, roller: Roller) -> tuple[tuple[Row, ...], str]:
    """The rows that come of it, and small print that gives every roll behind them."""
    rolling = _Rolling()
    rows = rolling.table((table,), roller, "Table row")
    return tuple(rows), " · ".join(rolling.trail)


def consult(table: RollTable, roller: Roller) -> tuple[tuple[Row, ...], str]:
    """For a roll that must not stop the game: links that run away give no row, and say why."""
    try:
        return roll(table, roller)
    except _Runaway as runaway:
        return (), str(runaway)


def decides_a_result(key: str) -> bool:
    """Whether changing the roll with this key means another look at the tables."""
    return key.endswith("row") or f"/{_SCOPE}/" in key


class _Runaway(Refusal):
    pass


@dataclass
class _Rolling:
    trail: list[str] = field(default_factory=list)
    rolls: int = 0

    def table(self, path: _Path, roller: Roller, label: str) -> list[Row]:
        table, self.rolls = path[-1], self.rolls + 1
        if len(path) > MAX_DEPTH + 1 or self.rolls > _MAX_ROLLS:
            raise _Runaway(_too_far(path))
        total, rows = table.roll(roller, label)
        if table.dice.low < table.dice.high or not rows:
            self.trail.append(f"{table.name}, {table.dice}: {total}{'' if rows else ' has no row'}")
        elif len(path) == 1:
            self.trail.append(table.name)
        below = roller.at(_SCOPE)
        return [each for n, row in enumerate(rows) for each in self.row(row, path, below.at(n))]

    def row(self, row: Row, path: _Path, roller: Roller) -> list[Row]:
        if "[[" not in row.text + row.sign + row.note:
            return [row]
        in_sign, in_note = roller.at("sign"), roller.at("note")
        sign = _spliced(row.sign, self.called(row.sign, path, in_sign), in_sign)
        note = _spliced(row.note, self.called(row.note, path, in_note), in_note, rolling=False)
        row, called = replace(row, sign=sign, note=note), self.called(row.text, path, roller)
        if len(called) == 1 and called[0] and not _pieces(row.text, stripped=True):
            return [_joined(row, [each], each.text, each.appearing) for each in called[0]]
        return [_filled_in(row, called, roller)]

    def called(self, text: str, path: _Path, roller: Roller) -> list[list[Row]]:
        """What each link in the text gives."""
        return [self.link(link, path, roller.at(n)) for n, link in enumerate(links.find(text))]

    def link(self, link: links.Link, path: _Path, roller: Roller) -> list[Row]:
        table = path[-1].find(link.name)
        if table is None:
            if (missing := f"no table is named “{link.name}”") not in self.trail:
                self.trail.append(missing)
            return [Row(0, 0, f"[{link.name}]")]
        # The table is part of the key, so that a replay with another row rolls afresh.
        roller, often = roller.at(f"{table.id}:{table.dice}"), dice.parse(link.times or "1")
        times = often.low
        if often.low < often.high:
            times = roller.total(f"times:{often}", often, f"Rolls on {table.name}")
            self.trail.append(f"{often}: {times} × {table.name}")
        return [
            row
            for n in range(times)
            for row in self.table(
                (*path, table), roller.at(n), f"{table.name} {n + 1}" if times > 1 else table.name
            )
        ]


def _too_far(path: _Path) -> str:
    names = [table.name for table in path]
    for end, name in enumerate(names):
        if name in names[:end]:
            loop = " → ".join(names[names.index(name) : end + 1])
            return f"These tables call each other in a loop: {loop}."
    if len(path) > MAX_DEPTH + 1:
        return (
            f"Tables can call each other {MAX_DEPTH} deep, and {names[0]} goes on to {names[-1]}."
        )
    return f"One result can take {_MAX_ROLLS} rolls on tables, and {names[0]} asks for more."


def _pieces(text: str, *, stripped: bool = False) -> list[str]:
    """The words before, between and after the links."""
    cuts = [0, *(at for link in links.find(text) for at in (link.where.start, link.where.stop))]
    pieces = [text[a:b] for a, b in zip(cuts[::2], [*cuts[1::2], len(text)], strict=True)]
    return [each for each in pieces if each.strip(" .")] if stripped else pieces


def _filled_in(row: Row, called: list[list[Row]], roller: Roller) -> Row:
    """With one kind of creature among its results, and none of its own, it is their encounter."""
    results = [each for rows in called for each in rows]
    met = [each for each in results if _is_met(each)]
    own = replace(row, text="something".join(_pieces(row.text)))
    opens_with_a_number = tables.appearing(own).high > 1
    lone = met[0] if len(met) == 1 and not (_is_met(own) or opens_with_a_number) else None
    counted = tables.appearing(lone or own)
    text = _spliced(row.text, called, roller, unrolled=lone, count=None if lone else counted)
    joined = _joined(row, results, text, str(counted) if lone else "")
    written = (each for result in results for each in tables.creatures_of(replace(result, note="")))
    return replace(joined, creatures=_few([*joined.creatures, *written]))


def _is_met(row: Row) -> bool:
    return bool(row.appearing or tables.creatures_of(row))


def _spliced(
    text: str,
    called: list[list[Row]],
    roller: Roller,
    *,
    rolling: bool = True,
    unrolled: Row | None = None,
    count: dice.Dice | None = None,
) -> str:
    """Each part's dice are rolled on their own, so that changing one part leaves the rest."""
    if not called:
        return text
    parts = _pieces(text)
    if rolling and not row_text.take_stats(text, alone=True)[1]:
        parts = [
            tables.roll_in(each, roller.at(f"words{n}"), but=None if n else count)
            for n, each in enumerate(parts)
        ]
    whole = parts[0]
    for n, (rows, after) in enumerate(zip(called, parts[1:], strict=True)):
        told = [_told(row, roller.at(n).at(k), row is unrolled) for k, row in enumerate(rows)]
        whole += ("; ".join(each.removesuffix(".") for each in told) or "nothing") + after
        if len(whole) > tables.MAX_TEXT:
            raise _Runaway(
                f"One result can have {tables.MAX_TEXT:,} characters, and this has more."
            )
    return whole


def _told(row: Row, roller: Roller, unrolled: bool) -> str:
    words = row_text.take_stats(row.text, alone=True)[0]
    if unrolled:
        return tables.roll_in(words, roller, but=tables.appearing(row))
    if row.appearing:
        return tables.meet(row, 0, HouseRules(), roller).text
    return tables.tell([replace(row, text=words)], roller)


def _joined(row: Row, results: Sequence[Row], text: str, appearing: str) -> Row:
    """What the row says of its own comes before what its results bring."""
    signs = "; ".join(dict.fromkeys(each.sign for each in results if each.sign))
    notes = "\n".join(dict.fromkeys(each.note for each in (row, *results) if each.note))
    return replace(
        row,
        text=text,
        appearing=row.appearing or appearing,
        sign=excerpt(row.sign or signs, tables.MAX_SIGN),
        note=excerpt(notes, tables.MAX_TEXT),
        creatures=_few([each for one in (row, *results) for each in one.creatures]),
    )


def _few(creatures: list[Creature]) -> tuple[Creature, ...]:
    return tuple(dict.fromkeys(creatures))[: tables.MAX_CREATURES]
