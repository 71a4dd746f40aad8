"""What a phone offers when its character is dead, or it has none."""

from django.db import transaction
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.party import succession
from campaigns.actions.people import seats
from campaigns.models import Character
from campaigns.views.respond import go, url, write
from rules.engine.errors import Refusal


@require_POST
def succeed(request: CampaignRequest, character_id: int | None = None) -> HttpResponse:
    """Take over that hireling, or with none roll a new character."""
    seat, campaign = request.seat, request.campaign
    assert seat
    if character_id is not None:
        access.fetch(request, Character, character_id)
    if campaign.sheets_locked:
        raise Refusal("The GM has made sheets read-only, so only they can add a character.")
    with transaction.atomic():
        with write(request) as game:
            seat.refresh_from_db()
            heir = succession.succeed(game, seat.character_id, character_id)
        seats.move_on(seat, heir)
    return go(request, url(request, "sheet"))
