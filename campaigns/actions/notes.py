"""Writing in the journal, and letting the players read it."""

from campaigns.actions import fights
from campaigns.journal import Game
from campaigns.models import Event
from rules.engine import events
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say


def write(game: Game, text: str, public: bool = False) -> None:
    game.label("the note")
    game.tell(events.Event(Kind.NOTE, text, public=public, code="note"))


def reveal(game: Game, event_id: int) -> None:
    event = Event.objects.select_related("entry").get(entry__campaign=game.campaign, pk=event_id)
    if not (event.can_reveal and event.entry.standing):
        raise Refusal("There is nothing left to reveal there.")
    game.tracker.watch(event).revealed = True
    fights.show(game, event)
    game.label("the reveal")
    expedition = game.campaign.expedition
    if not expedition or event.entry != expedition.latest_play():
        # It is not in the result on the phones, so it would surface pages back in their journal.
        game.tell(
            say(Kind.NOTE, "revealed", "Revealed: {reveals}", public=True, reveals=event.text)
        )
