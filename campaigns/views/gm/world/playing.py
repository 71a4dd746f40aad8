"""Playing what is written in a page, a place or a site: dice, tables and creatures."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.fights import encounters, saves
from campaigns.actions.library import table_rolls
from campaigns.actions.world import people
from campaigns.forms.fights.saves import DiceForm
from campaigns.forms.world.pages import CreatureForm
from campaigns.forms.world.sites import TableNumberForm
from campaigns.models import Foe, Page, Place, Site
from campaigns.views.gm.library.base import readable
from campaigns.views.respond import arguments, run_action
from rules.engine.errors import Refusal
from rules.forms.bestiary import Bestiary
from rules.importers.world import playable
from rules.models import Creature


def roll_dice(request: CampaignRequest) -> HttpResponse:
    """In secret, since the words around them may be."""
    form = DiceForm(request.POST)
    form.leave_out("secret")
    return run_action(request, saves.throw, form, secret=True)


@require_POST
def roll_in_page(request: CampaignRequest, page_id: int) -> HttpResponse:
    return _roll_table(request, access.fetch(request, Page, page_id).text)


@require_POST
def roll_in_place(request: CampaignRequest, place_id: int) -> HttpResponse:
    return _roll_table(request, access.fetch(request, Place, place_id).gm_words)


@require_POST
def roll_in_site(request: CampaignRequest, site_id: int) -> HttpResponse:
    return _roll_table(request, access.fetch(request, Site, site_id).notes)


def _roll_table(request: CampaignRequest, text: str) -> HttpResponse:
    number = arguments(TableNumberForm(request.POST))["number"]
    if not (found := playable.tables(text)[number:]):
        raise Refusal("That table is no longer there.")
    return run_action(request, table_rolls.roll_written, table=found[0])


def bring_creature(request: CampaignRequest, creature_id: int) -> HttpResponse:
    stats = readable(request, Creature, creature_id).value()
    return run_action(request, encounters.bring_one, creature=stats)


def bring(request: CampaignRequest, page_id: int) -> HttpResponse:
    access.fetch(request, Page, page_id)
    form, bestiary = CreatureForm(request.POST), Bestiary(request.user.pk)
    return run_action(request, people.bring, form, page_id=page_id, bestiary=bestiary)


def heal(request: CampaignRequest, page_id: int) -> HttpResponse:
    access.fetch(request, Page, page_id)
    return run_action(request, people.heal, page_id=page_id)


def make_page(request: CampaignRequest, foe_id: int) -> HttpResponse:
    access.fetch(request, Foe, foe_id)
    return run_action(request, people.make_page, foe_id=foe_id)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("dice/written/", roll_dice, "roll-written"),
    ("pages/<int:page_id>/roll/", roll_in_page, "roll-in-page"),
    ("places/<int:place_id>/roll/", roll_in_place, "roll-in-place"),
    ("sites/<int:site_id>/roll/", roll_in_site, "roll-in-site"),
    ("bestiary/<int:creature_id>/bring/", bring_creature, "bring-creature"),
    ("pages/<int:page_id>/bring/", bring, "bring-from-page"),
    ("pages/<int:page_id>/heal/", heal, "heal-person"),
    ("foes/<int:foe_id>/page/", make_page, "foe-page"),
]
