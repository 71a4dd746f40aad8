"""A timer's dialog. A player reaches only the lights that their own characters hold."""

import math

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.party import lights
from campaigns.forms.expedition.turns import TimeLeftForm
from campaigns.forms.party.items import HandOverForm
from campaigns.presenters import player
from campaigns.presenters.player.supplies import Light
from campaigns.views.respond import Prompt, back, dialog, posted, run_action, submit
from rules.engine.party import ItemKind


def edit(request: CampaignRequest, timer_id: int) -> HttpResponse:
    timer = access.own_light(request, timer_id)
    form = TimeLeftForm(posted(request), initial={"minutes": math.ceil(timer.left / 60)})
    if submit(request, form, lights.correct, timer_id=timer_id):
        return back(request)
    prompt = Prompt(timer.name, "Correct its time", template="sheet/timer_dialog.html")
    light = None
    if timer.is_light:
        light = Light(timer.pk, timer.name, timer.character_id, timer.burning)
    is_lamp = timer.item and timer.item.kind != ItemKind.CONSUMABLE
    fighters = player.tabletop(request.campaign).fighters
    others = [card for card in fighters if card.id != timer.character_id and not is_lamp]
    context = {
        "prompt": prompt,
        "form": form,
        "light": light,
        "others": others,
        "timer_id": timer_id,
    }
    return dialog(request, prompt.template, **context)


def put_out(request: CampaignRequest, timer_id: int) -> HttpResponse:
    access.own_light(request, timer_id)
    return run_action(request, lights.put_out, timer_id=timer_id)


def relight(request: CampaignRequest, timer_id: int) -> HttpResponse:
    access.own_light(request, timer_id)
    return run_action(request, lights.relight, timer_id=timer_id)


def hand_over(request: CampaignRequest, timer_id: int) -> HttpResponse:
    access.own_light(request, timer_id)
    return run_action(request, lights.hand_over, HandOverForm(request.POST), timer_id=timer_id)
