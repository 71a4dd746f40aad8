"""Writing in the journal, and letting the players read it."""

from campaigns.actions.fights import encounters
from campaigns.journal import Game
from campaigns.models import Entry, Event, SessionEnd
from rules.engine import events
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say

_RECENT = 2


def write(game: Game, text: str, public: bool = False) -> None:
    game.label("the note")
    game.log(events.Event(Kind.NOTE, text, public=public, code="note"))


def end_session(game: Game) -> int:
    """Returns its number."""
    ends = SessionEnd.entry_ids(game.campaign)
    since = game.campaign.entries.filter(pk__gt=ends[-1] if ends else 0, standing=True)
    if not since.exclude(kind__in=(Entry.Kind.UNDO, Entry.Kind.REDO)).exists():
        raise Refusal("Nothing has happened since the last session ended.")
    number, wording = len(ends) + 1, "Session {number} ends."
    game.record(SessionEnd())
    game.label(f"the end of session {number}")
    game.log(say(Kind.CAMPAIGN, "session.ended", wording, public=True, routine=True, number=number))
    return number


def reveal(game: Game, event_id: int) -> None:
    event = Event.objects.select_related("entry").get(entry__campaign=game.campaign, pk=event_id)
    if not (event.can_reveal and event.entry.standing):
        raise Refusal("There is nothing left to reveal there.")
    game.tracker.watch(event).revealed = True
    encounters.show(game, event)
    game.label("the reveal")
    if game.campaign.entries.filter(pk__gt=event.entry_id, standing=True)[_RECENT:].exists():
        # In its own place it would surface too far down the players' feed to be noticed.
        game.log(say(Kind.NOTE, "revealed", "Revealed: {reveals}", public=True, reveals=event.text))
