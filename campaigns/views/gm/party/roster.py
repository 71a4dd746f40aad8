"""The roster and a character's page, and what only a GM does to a sheet."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions import repairs
from campaigns.actions.party import characters, items
from campaigns.forms.party.characters import GMNotesForm, NewCharacterForm, NotesForm
from campaigns.forms.party.items import MishapForm
from campaigns.models import Character, Event, Item
from campaigns.presenters import player
from campaigns.presenters.snapshot import base_friction
from campaigns.presenters.world import pages
from campaigns.views.gm.feed import feed_context
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, form_dialog, go, posted, run_action, url, write


def roster(request: CampaignRequest) -> HttpResponse:
    campaign, table = request.campaign, player.tabletop(request.campaign)
    base = base_friction(campaign)
    return page(request, "gm/party.html", "party", table=table, base=base, **feed_context(campaign))


def character(request: CampaignRequest, character_id: int) -> HttpResponse:
    row = get_object_or_404(Character, campaign=request.campaign, pk=character_id)
    card = player.tabletop(request.campaign).card(character_id)
    if card is None:
        return go(request, url(request, "party"))
    noted = Item.objects.filter(pk__in=[item.id for item in card.sheet.items]).exclude(notes="")
    events = Event.objects.involving(character=row).filter(entry__standing=True)
    return page(
        request,
        "gm/character.html",
        "party",
        ties=[each for each in pages.every(request.campaign) if each.tied_to_id == character_id],
        card=card,
        item_notes=noted.values_list("name", "notes"),
        notes=NotesForm(instance=row),
        gm_notes=GMNotesForm(instance=row),
        history=events.order_by("-id")[:8],
        **feed_context(request.campaign),
    )


def add(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Add a character", "Add", template="sheet/character_form.html")
    form = NewCharacterForm(posted(request), request.campaign)
    return form_dialog(request, prompt, form, characters.create)


@require_POST
def remove(request: CampaignRequest, character_id: int) -> HttpResponse:
    access.fetch(request, Character, character_id)
    with write(request) as game:
        characters.remove(game, character_id)
    return go(request, url(request, "party"))


def save_gm_notes(request: CampaignRequest, character_id: int) -> HttpResponse:
    access.fetch(request, Character, character_id)
    return run_action(
        request, characters.edit, GMNotesForm(request.POST), character_id=character_id
    )


def log_mishap(request: CampaignRequest, item_id: int) -> HttpResponse:
    access.fetch(request, Item, item_id)
    return run_action(request, items.log_mishap, MishapForm(request.POST), item_id=item_id)


def repair(request: CampaignRequest, item_id: int) -> HttpResponse:
    access.fetch(request, Item, item_id)
    return run_action(request, repairs.repair, item_id=item_id)
