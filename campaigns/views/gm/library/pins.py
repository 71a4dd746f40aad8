"""Tables where the GM is: finding, pinning and rolling one, and using what it gives."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions import table_results
from campaigns.actions.library import pins, table_rolls
from campaigns.forms.library import HolderForm, PinForm, SearchForm
from campaigns.models import Event, Pin
from campaigns.presenters.library import pins as presenter
from campaigns.views.gm.library.base import readable, tables_for, whereabouts
from campaigns.views.respond import Prompt, dialog, run_action
from rules.engine.errors import Refusal
from rules.models import Table

_MOST_FOUND = 8


def find(request: CampaignRequest) -> HttpResponse:
    """Enter in the search box rolls the first that it finds."""
    search = SearchForm(request.POST if request.method == "POST" else request.GET)
    found = search.best_first(tables_for(request))
    if request.method == "POST":
        if not found:
            raise Refusal("No table has that in its name.")
        return run_action(request, table_rolls.roll_stored, table_id=found[0].pk)
    showing = {each.table_id: each for each in presenter.showing(request.campaign)}
    return dialog(
        request,
        "gm/library/find.html",
        prompt=Prompt("Roll on a table"),
        q=search.data.get("q", ""),
        found=[(table, showing.get(table.pk)) for table in found[:_MOST_FOUND]],
        more=max(0, len(found) - _MOST_FOUND),
        here=whereabouts(request),
    )


def pin(request: CampaignRequest, table_id: int) -> HttpResponse:
    form = PinForm(request.POST, request.user, whereabouts(request))
    return run_action(request, pins.pin, form, table=readable(request, Table, table_id))


def unpin(request: CampaignRequest, pin_id: int) -> HttpResponse:
    access.fetch(request, Pin, pin_id)
    return run_action(request, pins.unpin, pin_id=pin_id)


def roll(request: CampaignRequest, pin_id: int) -> HttpResponse:
    access.fetch(request, Pin, pin_id)
    return run_action(request, pins.roll, pin_id=pin_id)


def make_item(request: CampaignRequest, event_id: int) -> HttpResponse:
    get_object_or_404(Event, entry__campaign=request.campaign, pk=event_id)
    return run_action(request, table_results.make_item, HolderForm(request.POST), event_id=event_id)


def make_encounter(request: CampaignRequest, event_id: int) -> HttpResponse:
    get_object_or_404(Event, entry__campaign=request.campaign, pk=event_id)
    return run_action(request, table_results.make_encounter, event_id=event_id)
