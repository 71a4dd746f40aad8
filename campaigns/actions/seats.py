"""Who sits at the table. Seats are not game state: they take the lock but make no entry."""

from django.db import transaction

from campaigns import journal
from campaigns.actions import characters
from campaigns.models import Campaign, Seat
from campaigns.models.campaign import new_token
from rules.engine.errors import Refusal

MAX_SEATS = 100


def sit(campaign: Campaign, seat: Seat | None, character_id: int | None) -> Seat:
    """Take a character, ask for one that another phone holds, or with none just watch."""
    with journal.locked(campaign):
        if seat and not campaign.seats.filter(pk=seat.pk).exists():
            raise Refusal("The GM has removed this seat. Ask for the invite again.")
        if seat is None and campaign.seats.count() >= MAX_SEATS:
            raise Refusal(f"All {MAX_SEATS} seats are taken. Ask the GM to remove some.")
        seat = seat or Seat(campaign=campaign)
        others = campaign.seats.exclude(pk=seat.pk)
        if character_id and others.filter(character=character_id).exists():
            seat.wants_id = character_id
        else:
            seat.character_id, seat.wants_id = character_id, None
        seat.save()
    return seat


def sit_as_new(campaign: Campaign, seat: Seat | None, name: str) -> Seat:
    if campaign.sheets_locked:
        raise Refusal("The GM has made sheets read-only, so only they can add a character.")
    with transaction.atomic():
        with journal.write(campaign, journal.Author(f"{name}’s player", is_gm=False)) as game:
            character = characters.create(game, name=name)
        return sit(campaign, seat, character.pk)


def grant(campaign: Campaign, seat_id: int) -> None:
    """Give a phone the character that it asked for. The old phone goes on as a watcher."""
    with journal.locked(campaign):
        seat = campaign.seats.filter(pk=seat_id, wants__isnull=False).first()
        if seat is None:
            raise Refusal("That phone is no longer asking for a character.")
        campaign.seats.filter(character=seat.wants_id).update(character=None)
        seat.character_id, seat.wants_id = seat.wants_id, None
        seat.save()


def remove(campaign: Campaign, seat_id: int) -> None:
    with journal.locked(campaign, revoking=True):
        campaign.seats.filter(pk=seat_id).delete()


def replace_links(campaign: Campaign) -> None:
    """The old invite and display links stop working. Those who have a seat keep it."""
    with journal.locked(campaign, revoking=True):
        campaign.invite_token, campaign.display_token = new_token(), new_token()
        campaign.save(update_fields=["invite_token", "display_token"])
