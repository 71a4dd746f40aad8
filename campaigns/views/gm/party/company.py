"""Who comes and goes, and who carries what."""

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.party import characters, packs, succession
from campaigns.forms.party.characters import DeathForm, FollowerForm
from campaigns.forms.party.packs import MovesForm
from campaigns.models import Character, Item
from campaigns.presenters import player
from campaigns.presenters.expedition import packs as presenter
from campaigns.views.respond import Prompt, back, dialog, form_dialog, posted, run_action, submit
from campaigns.views.sheet.characters import card
from rules.engine.party import Status


def hire(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Add a hireling, beast or cart", "Add", template="gm/follower_form.html")
    return form_dialog(
        request, prompt, FollowerForm(posted(request), request.campaign), characters.create
    )


def roll(request: CampaignRequest) -> HttpResponse:
    return run_action(request, succession.roll)


def death(request: CampaignRequest, character_id: int) -> HttpResponse:
    character = access.fetch(request, Character, character_id)
    heirs = player.tabletop(request.campaign).beside(card(request, character_id))
    form = DeathForm(posted(request), [each.id for each in heirs])
    if submit(request, form, succession.die, character_id=character_id):
        return back(request)
    return dialog(
        request,
        "gm/death.html",
        prompt=Prompt(f"{character} dies"),
        form=form,
        heirs=heirs,
        afield=request.campaign.is_afield,
    )


def come_back(request: CampaignRequest, character_id: int) -> HttpResponse:
    access.fetch(request, Character, character_id)
    return run_action(
        request, characters.edit, character_id=character_id, status=Status.PRESENT.value
    )


def return_to_pile(request: CampaignRequest, item_id: int) -> HttpResponse:
    access.fetch(request, Item, item_id)
    return run_action(request, packs.return_to, item_id=item_id)


def adjust_packs(request: CampaignRequest) -> HttpResponse:
    party = player.tabletop(request.campaign).party
    form = MovesForm(request.POST if request.method == "POST" else request.GET, party)
    if request.method == "POST" and submit(request, form, packs.adjust):
        return back(request)
    errors, moves = form.non_field_errors(), form.staged()
    staged = ",".join(f"{pk}:{to}" for pk, to in moves.items())
    # The rest that it was opened from, to go back to.
    then = next((each for each in ("breather", "camp") if each == request.GET.get("then")), "")
    if "to" in request.GET:
        # The moves are then all in the dialog's address, which is what a live redraw asks for.
        return redirect(f"{request.path}?moves={staged}&then={then}")
    return dialog(
        request,
        "gm/packs.html",
        prompt=Prompt("Adjust packs", previews=True),
        plan=presenter.plan(party, moves, request.campaign),
        moves=staged,
        then=then,
        errors=errors if request.method == "POST" else (),
    )


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("characters/hire/", hire, "hire"),
    ("characters/roll/", roll, "roll-character"),
    ("characters/<int:character_id>/death/", death, "death"),
    ("characters/<int:character_id>/back/", come_back, "come-back"),
    ("items/<int:item_id>/back/", return_to_pile, "back-at-pile"),
    ("packs/", adjust_packs, "packs"),
]
