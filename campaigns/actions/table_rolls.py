"""Rolling on a table by hand."""

from campaigns.journal import Game
from rules.engine import events, tables
from rules.engine.events import Kind
from rules.engine.words import sentence


def roll_table(game: Game, table: tables.RollTable) -> None:
    roller = game.roller()
    total, rows = table.roll(roller)
    told = [
        tables.arrive(row, 0, game.campaign.rules, roller.at(n))
        if row.appearing
        else tables.tell([row], roller.at(n))
        for n, row in enumerate(rows)
    ]
    text = sentence(" Also: ".join(told) or f"No row for {total}: improvise")
    game.label(f"the roll on {table.name}")
    game.tell(events.Event(Kind.TABLE, text, f"{table.name}, {table.dice}: {total}", code="table"))
