"""What the library's views share. Another GM's things are a 404, even to a co-GM."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.forms import BaseForm, ModelForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import CampaignRequest
from campaigns.presenters.feed import feed
from campaigns.presenters.snapshot import roster
from campaigns.views.gm import layout
from rules import library_undo, storage
from rules.engine.errors import Refusal
from rules.engine.events import Kind
from rules.models import Environment, LastChange, Shipped, Table
from rules.storage import Kept, Library

Saved = TypeVar("Saved")


def readable(request: CampaignRequest, model: type[Kept], pk: int) -> Kept:
    return get_object_or_404(model.objects.open_to(request.user), pk=pk)


def own(request: CampaignRequest, model: type[Kept], pk: int) -> Kept:
    return get_object_or_404(model, owner=request.user, pk=pk)


def store(
    request: CampaignRequest, form: BaseForm, save: Callable[[Library], Saved]
) -> Saved | None:
    """Save if the form is valid. A refusal writes nothing, and becomes one of the form's errors."""
    if not form.is_valid():
        return None
    try:
        with storage.opened(request.user) as library:
            return save(library)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None


def save_edit(request: CampaignRequest, form: "ModelForm[Kept]") -> Kept | None:
    """A new thing, or an edit that can be undone."""

    def save(library: Library) -> Kept:
        if form.instance.pk and form.has_changed():
            library_undo.remember(form.instance)
        return library.add(form.instance)

    return store(request, form, save)


def tables_for(request: CampaignRequest) -> QuerySet[Table]:
    """Without those that roll Guard and gear, in a campaign that keeps none."""
    tables = Table.objects.open_to(request.user)
    if request.campaign.has_gear:
        return tables
    shipped = Shipped.objects.filter(model="Table", key__startswith="starting-")
    return tables.exclude(pk__in=shipped.exclude(row_id=None).values("row_id"))


def whereabouts(request: CampaignRequest) -> Environment | None:
    expedition = request.campaign.expedition if request.campaign.has_expedition else None
    return expedition.environment if expedition else None


def page(request: CampaignRequest, template: str, **context: Any) -> HttpResponse:
    campaign, here = request.campaign, whereabouts(request)
    expedition = campaign.expedition if campaign.has_expedition else None
    is_open = not here or here.owner_id in (None, request.user.pk)
    context |= {"here": here, "can_use_here": expedition and is_open and not campaign.archived}
    context["last_change"] = LastChange.objects.filter(owner=request.user).defer("before").first()
    current = (each for each in feed(campaign) if each.is_current and each.events)
    rolled = next((each for each in current if each.events[0].kind == Kind.TABLE), None)
    context |= {"rolled": rolled, "holders": roster(campaign).party.adventurers}
    return layout.page(request, template, "tables", **context)
