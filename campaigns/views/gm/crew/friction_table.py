"""The Friction Events table that the campaign plays by."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.crew import friction_table
from campaigns.forms.crew import friction_table as forms
from campaigns.models import OwnOperation
from campaigns.models.scores import operations
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, back, dialog, form_dialog, posted, run_action, submit
from rules.engine.crew.action_roll import Result
from rules.engine.crew.event_effects import terms_in
from rules.models.crew import EventCells

_FORM = "gm/crew/operation_form.html"


def _grid(types: Iterable[EventCells]) -> dict[str, Any]:
    rows = [(each, [(each.event(r), each.effect(r)) for r in Result]) for each in types]
    terms = terms_in(*(part for _, cells in rows for cell in cells for part in cell))
    return {"results": list(Result), "rows": rows, "terms": terms}


def show(request: CampaignRequest) -> HttpResponse:
    types = operations(request.campaign)
    own = types.model is OwnOperation
    return page(request, "gm/crew/friction_table.html", "crew", own=own, **_grid(types))


def copy(request: CampaignRequest) -> HttpResponse:
    return run_action(request, friction_table.copy)


def drop(request: CampaignRequest) -> HttpResponse:
    return run_action(request, friction_table.replace, types=())


def add(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("A new operation type", "Add it", template=_FORM)
    return form_dialog(request, prompt, forms.NewOperationForm(posted(request)), friction_table.add)


def edit(request: CampaignRequest, operation_id: int) -> HttpResponse:
    operation = access.fetch(request, OwnOperation, operation_id)
    prompt = Prompt(f"Edit {operation}", template=_FORM)
    form = forms.OwnOperationForm(posted(request), instance=operation)
    return form_dialog(request, prompt, form, friction_table.edit, operation_id=operation_id)


def remove(request: CampaignRequest, operation_id: int) -> HttpResponse:
    access.fetch(request, OwnOperation, operation_id)
    return run_action(request, friction_table.remove, operation_id=operation_id)


def paste(request: CampaignRequest) -> HttpResponse:
    """A paste is shown as it was read, and applied only if it is still the one shown."""
    form, preview = forms.PasteForm(posted(request)), dict[str, Any]()
    if form.is_valid():
        pasted = form.cleaned_data["grid"]
        if request.POST.get("read") == pasted.digest and submit(
            request, form, friction_table.replace
        ):
            return back(request)
        preview = {
            "pasted": pasted,
            **_grid(OwnOperation(**each | {"effects": {}}) for each in pasted.types),
        }
    prompt = Prompt("Paste a Friction Events table", "Use this table" if preview else "Preview")
    return dialog(request, "gm/crew/paste_table.html", prompt=prompt, form=form, **preview)
