"""Saves and the dice box. A player rolls for their own character, even on a read-only sheet."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.fights import saves
from campaigns.forms.fights.saves import AnswerForm, DiceForm, SaveForm
from campaigns.models import Character
from campaigns.views.respond import Prompt, form_dialog, posted, run_action


def _require_own(request: CampaignRequest, character_id: int) -> None:
    access.fetch(request, Character, character_id)
    if request.seat and not access.plays(request.seat, character_id):
        raise PermissionDenied


def save(request: CampaignRequest, character_id: int) -> HttpResponse:
    _require_own(request, character_id)
    return run_action(request, saves.save, SaveForm(request.POST), character_id=character_id)


def answer(request: CampaignRequest, character_id: int) -> HttpResponse:
    _require_own(request, character_id)
    return run_action(request, saves.answer, AnswerForm(request.POST), character_id=character_id)


def dice(request: CampaignRequest) -> HttpResponse:
    form, character_id = DiceForm(posted(request)), None
    if request.seat:
        if (character_id := request.seat.character_id) is None:
            raise PermissionDenied
        form.leave_out("secret")
    prompt = Prompt("Roll", "Roll", template="sheet/dice_box.html")
    return form_dialog(request, prompt, form, saves.throw, character_id=character_id)
