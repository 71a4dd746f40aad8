from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.fights import attacks
from campaigns.forms.fights.encounters import AttackForm
from campaigns.presenters import player
from campaigns.views.respond import arguments, run_action
from rules.engine.errors import Refusal


@require_POST
def attack(request: CampaignRequest) -> HttpResponse:
    fight = player.tabletop(request.campaign).fight
    if not (fight and fight.round):
        raise Refusal("There is no fight on.")
    if not fight.players_attack:
        raise Refusal("The GM rolls the attacks at this table.")
    given = arguments(AttackForm(request.POST, [foe.id for foe in fight.standing], []))
    if not (request.seat and access.plays(request.seat, given.get("character_id"))):
        raise PermissionDenied
    return run_action(request, attacks.by_character, **given)
