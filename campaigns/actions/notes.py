"""Writing in the journal, and letting the players read it."""

from campaigns.journal import Game
from campaigns.models import Event
from rules.engine import events, tables
from rules.engine.errors import Refusal
from rules.engine.events import Kind
from rules.engine.words import sentence

REVEALED = "Revealed: "


def write(game: Game, text: str, public: bool = False) -> None:
    game.label("the note")
    game.tell(events.Event(Kind.NOTE, text, public=public))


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
    game.tell(events.Event(Kind.TABLE, text, f"{table.name}, {table.dice}: {total}"))


def reveal(game: Game, event_id: int) -> None:
    event = Event.objects.select_related("entry").get(entry__campaign=game.campaign, pk=event_id)
    if not (event.can_reveal and event.entry.standing):
        raise Refusal("There is nothing left to reveal there.")
    game.tracker.watch(event).revealed = True
    game.label("the reveal")
    expedition = game.campaign.expedition
    if not expedition or event.entry != expedition.latest_play():
        # It is not in the result on the phones, so it would surface pages back in their journal.
        game.tell(events.Event(Kind.NOTE, REVEALED + event.text, public=True))
