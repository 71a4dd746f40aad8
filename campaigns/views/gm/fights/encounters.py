"""The encounter's card."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.fights import attacks, encounters, foes, wounds
from campaigns.forms.fights import encounters as forms
from campaigns.forms.fights.saves import SaveForm
from campaigns.models import Band, Character, Foe
from campaigns.models.characters import SAVES
from campaigns.presenters import fights as presenter
from campaigns.presenters import player
from campaigns.views.gm.expedition import overview
from campaigns.views.respond import (
    Action,
    Prompt,
    arguments,
    back,
    dialog,
    form_dialog,
    posted,
    run_action,
    run_and_render,
    submit,
)
from rules.engine.errors import Refusal


def _card(request: CampaignRequest) -> presenter.EncounterView:
    if (card := presenter.encounter(request.campaign)) is None:
        raise Refusal("That encounter is over.")
    return card


def bring(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Encounter", "Bring them on", template="gm/fight/arrival.html")
    form = forms.ArrivalForm(posted(request), request.user, request.campaign)
    return form_dialog(request, prompt, form, encounters.bring)


def reveal(request: CampaignRequest) -> HttpResponse:
    return run_action(request, encounters.reveal, play=True)


def fight(request: CampaignRequest) -> HttpResponse:
    return run_action(request, encounters.fight)


def end(request: CampaignRequest) -> HttpResponse:
    form = forms.EndForm(posted(request), _card(request))
    return form_dialog(
        request, Prompt("End the encounter", "End it"), form, encounters.end, play=True
    )


@require_POST
def attack(request: CampaignRequest) -> HttpResponse:
    standing = [foe.id for foe in _card(request).foes if foe.is_up]
    party = [card.id for card in player.tabletop(request.campaign).fighters]
    given = arguments(forms.AttackForm(request.POST, standing, party))
    action = attacks.by_creature if "band_id" in given else attacks.by_character
    return run_and_render(request, overview.show, action, **given)


def edit_band(request: CampaignRequest, band_id: int) -> HttpResponse:
    band = access.fetch(request, Band, band_id)
    prompt = Prompt(band.name, template="gm/fight/band_form.html")
    form = forms.BandForm(posted(request), band, request.campaign)
    return form_dialog(request, prompt, form, foes.edit_band, band_id=band_id)


def _on_band(action: Action) -> CampaignView:
    def view(request: CampaignRequest, band_id: int) -> HttpResponse:
        access.fetch(request, Band, band_id)
        return run_action(request, action, band_id=band_id)

    return view


def edit_foe(request: CampaignRequest, foe_id: int) -> HttpResponse:
    foe = access.fetch(request, Foe, foe_id)
    scores = (foe.save1, foe.band.save2, foe.band.save3)
    saves = list(zip(SAVES, request.campaign.save_names, scores, strict=True))
    prompt = Prompt(foe.name, template="gm/fight/foe_form.html")
    form = forms.FoeForm(posted(request), foe, request.campaign)
    if submit(request, form, foes.edit, foe_id=foe_id):
        return back(request)
    return dialog(request, prompt.template, prompt=prompt, form=form, saves=saves)


def remove_foe(request: CampaignRequest, foe_id: int) -> HttpResponse:
    access.fetch(request, Foe, foe_id)
    return run_action(request, foes.remove, foe_id=foe_id)


def foe_save(request: CampaignRequest, foe_id: int) -> HttpResponse:
    access.fetch(request, Foe, foe_id)
    form = SaveForm(request.POST)
    form.keep("field")
    return run_action(request, foes.save, form, foe_id=foe_id)


def aid(request: CampaignRequest, character_id: int) -> HttpResponse:
    access.fetch(request, Character, character_id)
    return run_action(request, wounds.aid, character_id=character_id)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("encounter/add/", bring, "bring"),
    ("encounter/reveal/", reveal, "reveal-encounter"),
    ("encounter/fight/", fight, "fight"),
    ("encounter/attack/", attack, "attack"),
    ("encounter/end/", end, "end-encounter"),
    ("groups/<int:band_id>/", edit_band, "band"),
    ("groups/<int:band_id>/add/", _on_band(foes.add), "add-foe"),
    ("groups/<int:band_id>/flee/", _on_band(foes.flee), "flee"),
    ("groups/<int:band_id>/remove/", _on_band(foes.remove_band), "remove-band"),
    ("foes/<int:foe_id>/", edit_foe, "foe"),
    ("foes/<int:foe_id>/save/", foe_save, "foe-save"),
    ("foes/<int:foe_id>/remove/", remove_foe, "remove-foe"),
    ("characters/<int:character_id>/aid/", aid, "aid"),
]
