"""Rolling on a table by hand."""

from dataclasses import replace
from typing import Any

from campaigns import journal
from campaigns.journal import Game
from campaigns.models import Event
from rules.engine import events
from rules.engine.errors import Refusal
from rules.engine.events import Kind
from rules.engine.house_rules import HouseRules
from rules.engine.library import calls, tables
from rules.engine.roller import Roller
from rules.engine.words import sentence
from rules.models import Table
from rules.models.tables import Namesakes

_KEY = "table/"


def roll_stored(game: Game, table_id: int) -> None:
    """As a play, so that it can be changed."""
    journal.play(game, "table", table_id=table_id)


@journal.replayable("table")
def _roll(game: Game, roller: Roller, table_id: int) -> None:
    if (table := Table.objects.filter(pk=table_id).first()) is None:
        raise Refusal("That table has been deleted.")
    game.log(replace(_rolled(game, table.value(), replace(roller, scope=_KEY)), key=_KEY))


def _rolled(game: Game, table: tables.RollTable, roller: Roller) -> events.Event:
    rows, detail = tables.kept(roller, lambda: calls.roll(table, roller))
    told = " Also: ".join(sentence(each.text) for each in _results(rows, roller))
    total = {**roller.given, **roller.rolled}[f"{roller.scope}row"]
    aside = " · ".join(row.note for row in rows if row.note)
    game.label(f"the roll on {table.name}")
    text = told or f"No row for {total}: improvise."
    values = {"table": table.name, "rows": len(rows)}
    return events.Event(Kind.TABLE, text, detail, code="table", values=values, aside=aside)


def _results(rows: tuple[tables.Row, ...], roller: Roller) -> list[tables.Arrival]:
    return [_result(row, roller.at(n)) for n, row in enumerate(rows)]


def _result(row: tables.Row, roller: Roller) -> tables.Arrival:
    if row.appearing or tables.creatures_of(row):
        return tables.meet(row, 0, HouseRules(), roller)
    text = tables.tell([row], roller)
    return tables.Arrival(text, (), tables.appearing(replace(row, text=text)).low, row.note)


def use(game: Game, event_id: int, how: str) -> tuple[Event, list[tables.Arrival]]:
    """A result is used once. Its numbers are the ones that the GM was shown."""
    told = Event.objects.select_related("entry").get(entry__campaign=game.campaign, pk=event_id)
    event, replay = game.tracker.watch(told), told.entry.replay
    if not (event.key == _KEY and replay and told.entry.standing):
        raise Refusal("That result no longer stands. Roll again.")
    if used := event.values.get("used"):
        raise Refusal(f"That result has been {used} already.")
    if not (rows := tables.load_rows(replay["kept"][f"{_KEY}table"]["rows"])):
        raise Refusal("That roll found no row, so there is nothing to use.")
    event.values = event.values | {"used": how}
    return event, _results(rows, replace(game.roller(replay["rolls"]), scope=_KEY))


def roll_written(game: Game, table: tables.RollTable) -> None:
    """One that stands in a GM's own words. The play keeps it, so that it can be changed."""
    written = {"title": table.name, "dice": str(table.dice), "rows": tables.dump_rows(table.rows)}
    journal.play(game, "written table", **written)


@journal.replayable("written table")
def _roll_written(game: Game, roller: Roller, title: str, dice: str, rows: Any) -> None:
    find = Namesakes(game.campaign.owner_id).find
    table = tables.RollTable(title, tables.table_dice(dice), tables.load_rows(rows), find=find)
    game.log(replace(_rolled(game, table, replace(roller, scope=_KEY)), key=_KEY))
