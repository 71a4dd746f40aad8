"""Who sits at the table. Seats are not game state: they take the lock but make no entry."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import journal
from campaigns.actions.party import characters, succession
from campaigns.models import Campaign, Character, Seat
from campaigns.models.campaign import new_token
from rules.engine.errors import Refusal

MAX_SEATS = 100
_REMOVED_KEPT = 5


def sit(
    campaign: Campaign,
    seat: Seat | None,
    character_id: int | None,
    *,
    token: str = "",
    ask: bool = False,
) -> Seat:
    """Take a character, or with none just watch.

    It is only asked for if another phone holds it, or with `ask`. A new seat gets `token`, by which
    a second post of the same form finds it.
    """
    with journal.locked(campaign):
        seat = _current(campaign, seat, token)
        held = campaign.seats.exclude(pk=seat.pk).filter(character=character_id).exists()
        # The same form, sent again for someone else, is a change like any other.
        ask = ask or bool(token and seat.pk and not campaign.free_seating)
        if character_id not in (None, seat.character_id) and (held or ask):
            seat.wants_id = character_id
        else:
            seat.character_id, seat.wants_id = character_id, None
        seat.news = ""
        seat.save()
    return seat


def sit_as_new(campaign: Campaign, seat: Seat | None, name: str, *, token: str = "") -> Seat:
    _require_open_sheets(campaign)
    with journal.locked(campaign):
        seat = _current(campaign, seat, token)
        if seat.character and seat.character.name == name and not seat.character.archived:
            return seat
        with journal.write(campaign, journal.Author(f"{name}’s player", is_gm=False)) as game:
            character = characters.create(game, name=name)
            succession.inherit(game, seat.character_id, character)
        return move_on(seat, character)


def sit_as_rolled(campaign: Campaign, seat: Seat | None, key: UUID, *, token: str = "") -> Seat:
    """`key` is the form's, so that a double tap rolls one character."""
    _require_open_sheets(campaign)
    with journal.locked(campaign):
        seat = _current(campaign, seat, token)
        if campaign.entries.filter(key=key).exists() and seat.pk:
            return seat
        with journal.write(campaign, journal.Author("A new player", is_gm=False), key=key) as game:
            character = succession.roll(game)
            game.entry.author = f"{character}’s player"
            succession.inherit(game, seat.character_id, character)
        return move_on(seat, character)


def move_on(seat: Seat, character: Character) -> Seat:
    """To a character who is new, and so nobody else's. Call it under the campaign's lock."""
    seat.had_id, seat.character, seat.wants, seat.news = seat.character_id, character, None, ""
    seat.save()
    return seat


def _require_open_sheets(campaign: Campaign) -> None:
    if campaign.sheets_locked:
        raise Refusal("The GM has made sheets read-only, so only they can add a character.")


def _current(campaign: Campaign, seat: Seat | None, token: str) -> Seat:
    """The seat as it is now that the lock is held, or a new one."""
    token = seat.token if seat else token or new_token()
    if found := campaign.seats.filter(token=token).first():
        return found
    if seat or Seat.ever.filter(token=token).exists():
        raise Refusal("The GM has removed this seat. Ask for the invite again.")
    _require_room(campaign)
    return Seat(campaign=campaign, token=token)


def _require_room(campaign: Campaign) -> None:
    if campaign.seats.count() >= MAX_SEATS:
        raise Refusal(f"All {MAX_SEATS} seats are taken. Ask the GM to remove some.")


def dismiss(campaign: Campaign, seat: Seat) -> None:
    """The player has read the news, or no longer wants what they asked for."""
    with journal.locked(campaign):
        campaign.seats.filter(pk=seat.pk).update(wants=None, news="")


def grant(campaign: Campaign, seat_id: int, character_id: int | None = None) -> None:
    """Give a phone the character that it asked for. The old phone goes on as a watcher."""
    with journal.locked(campaign):
        seat = _asking(campaign, seat_id, character_id)
        news = f"The GM has moved {seat.wants} to another phone. You are now watching."
        campaign.seats.filter(character=seat.wants_id).update(character=None, news=news)
        seat.character_id, seat.wants_id, seat.news = seat.wants_id, None, ""
        seat.save()


def decline(campaign: Campaign, seat_id: int, character_id: int | None = None) -> None:
    with journal.locked(campaign):
        seat = _asking(campaign, seat_id, character_id)
        seat.wants, seat.news = None, f"The GM has not given you {seat.wants}."
        seat.save()


def _asking(campaign: Campaign, seat_id: int, character_id: int | None) -> Seat:
    """`character_id` is the one that the GM was shown."""
    seat = campaign.seats.filter(pk=seat_id, wants__archived=False).first()
    if seat is None or character_id not in (None, seat.wants_id):
        raise Refusal("That phone is no longer asking for that character.")
    return seat


def remove(campaign: Campaign, seat_id: int) -> None:
    """The last few that were removed can be put back."""
    with journal.locked(campaign, revoking=True):
        for seat in campaign.seats.filter(pk=seat_id):
            seat.had_id, seat.character, seat.wants = seat.character_id, None, None
            seat.removed_at = timezone.now()
            seat.save()
        for old in removed(campaign)[_REMOVED_KEPT:]:
            old.delete()


def removed(campaign: Campaign) -> QuerySet[Seat]:
    return Seat.ever.filter(campaign=campaign, removed_at__isnull=False).order_by("-removed_at")


def put_back(campaign: Campaign, seat_id: int) -> None:
    """With its character, unless another phone has taken them since."""
    with journal.locked(campaign):
        seat = removed(campaign).filter(pk=seat_id).first()
        if seat is None:
            raise Refusal("That seat is not among those removed.")
        _require_room(campaign)
        if seat.had and campaign.seats.filter(character=seat.had).exists():
            seat.news = f"Another phone has taken {seat.had}. You are now watching."
        else:
            seat.character = seat.had
        seat.had, seat.removed_at = None, None
        seat.save()


def replace_links(campaign: Campaign) -> None:
    """The old invite and display links stop working. Those who have a seat keep it."""
    with journal.locked(campaign, revoking=True):
        campaign.invite_token, campaign.display_token = new_token(), new_token()
        campaign.save(update_fields=["invite_token", "display_token"])
