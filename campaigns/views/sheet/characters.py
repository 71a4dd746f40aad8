from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.party import characters
from campaigns.forms.base import ActionForm
from campaigns.forms.party import characters as forms
from campaigns.models import Character
from campaigns.presenters import player
from campaigns.presenters.party.cards import Card
from campaigns.views.respond import Action, Prompt, dialog, form_dialog, posted, run_action
from rules.engine.errors import Refusal

# How many of a character's companions stand beside each of their things. Its dialog has the rest.
_AT_A_TAP = 5


def card(request: CampaignRequest, character_id: int) -> Card:
    found = player.tabletop(request.campaign).card(character_id)
    if found is None:
        access.fetch(request, Character, character_id)
        raise Refusal("That character has only just joined. Try again.")
    return found


def vitals(request: CampaignRequest, character_id: int) -> HttpResponse:
    access.own_character(request, character_id)
    own = card(request, character_id)
    near = player.tabletop(request.campaign).beside(own)[:_AT_A_TAP]
    context = {"card": own, "common": common_conditions(request), "receivers": near}
    return dialog(request, "sheet/vitals_dialog.html", **context)


def common_conditions(request: CampaignRequest) -> list[str]:
    """Those offered at a tap: what anyone has now, and for a GM the Grind order here."""
    cards, expedition = player.tabletop(request.campaign).cards, request.campaign.expedition
    names = [name for each in cards for name in each.conditions]
    if request.seat is None and expedition and expedition.environment:
        order = expedition.environment.grind_order
        names = [*(order.value() if order else ()), *names]
    return list(dict.fromkeys(names))[:10]


def _tap(
    request: CampaignRequest, character_id: int, action: Action, form: type[ActionForm]
) -> HttpResponse:
    access.own_character(request, character_id)
    return run_action(request, action, form(request.POST), character_id=character_id)


def set_number(request: CampaignRequest, character_id: int) -> HttpResponse:
    return _tap(request, character_id, characters.set_number, forms.SetNumberForm)


def adjust(request: CampaignRequest, character_id: int) -> HttpResponse:
    return _tap(request, character_id, characters.adjust, forms.AdjustForm)


def take_damage(request: CampaignRequest, character_id: int) -> HttpResponse:
    return _tap(request, character_id, characters.take_damage, forms.DamageForm)


def add_conditions(request: CampaignRequest, character_id: int) -> HttpResponse:
    return _tap(request, character_id, characters.add_conditions, forms.AddConditionsForm)


def clear_condition(request: CampaignRequest, character_id: int) -> HttpResponse:
    return _tap(request, character_id, characters.clear_condition, forms.ClearConditionForm)


def save_notes(request: CampaignRequest, character_id: int) -> HttpResponse:
    return _tap(request, character_id, characters.edit, forms.NotesForm)


def edit(request: CampaignRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request, character_id)
    prompt = Prompt(f"Edit {character}", template="sheet/character_form.html")
    form = forms.CharacterForm(posted(request), request.campaign, character)
    if request.seat:
        form.leave_out("status", "wage", "run_by")
    return form_dialog(request, prompt, form, characters.edit, character_id=character_id)
