"""Reading the journal, writing in it, and walking back through it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import journal
from campaigns.access import CampaignRequest
from campaigns.actions import notes
from campaigns.forms.journal import FilterForm, NoteForm
from campaigns.models import Event, PoolRoll
from campaigns.presenters import charts
from campaigns.views.gm.layout import page
from campaigns.views.respond import Action, Prompt, dialog, form_dialog, posted, run_action
from rules.engine import procedures


def entries(request: CampaignRequest) -> HttpResponse:
    form = FilterForm(request.GET, request.campaign)
    every = request.campaign.entries.defer("replay").prefetch_related("events")
    found, older = form.page(form.narrow(every, "pk"))
    context = {"entries": found, "older": older, "query": request.GET, "note": NoteForm()}
    return page(request, "gm/journal.html", "journal", form=form, **context)


def rolls(request: CampaignRequest) -> HttpResponse:
    form = FilterForm(request.GET, request.campaign)
    every = PoolRoll.objects.filter(expedition__campaign=request.campaign, entry__standing=True)
    every = every.select_related("entry", "expedition").prefetch_related("entry__events")
    found, older = form.page(form.narrow(every, "entry"))
    procedure = found[0].procedure if found else procedures.of(request.campaign.rules)
    return page(
        request,
        "gm/rolls.html",
        "journal",
        form=form,
        rolls=[(roll, roll.groups) for roll in found],
        check=procedure,
        bars=charts.check_bars(found, procedure),
        older=older,
        query=request.GET,
    )


def write_note(request: CampaignRequest) -> HttpResponse:
    return form_dialog(
        request, Prompt("Write a note", "Add note"), NoteForm(posted(request)), notes.write
    )


def reveal(request: CampaignRequest, event_id: int) -> HttpResponse:
    get_object_or_404(Event, entry__campaign=request.campaign, pk=event_id)
    return run_action(request, notes.reveal, event_id=event_id)


def undo(request: CampaignRequest, entry_id: int) -> HttpResponse:
    return _undo(request, journal.undo, entry_id)


def undo_whole(request: CampaignRequest, entry_id: int) -> HttpResponse:
    return _undo(request, journal.undo_whole, entry_id)


def _undo(request: CampaignRequest, action: Action, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(request.campaign.entries, pk=entry_id)
    try:
        return run_action(request, action, entry_id=entry_id)
    except journal.UndoBlocked as refusal:
        return dialog(
            request, "gm/in_the_way.html", entry=entry, later=refusal.later, others=refusal.others
        )
