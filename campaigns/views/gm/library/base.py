"""What the library's views share. Another GM's things are a 404, even to a co-GM."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import CampaignRequest
from campaigns.models import Event
from campaigns.views.gm import layout
from rules import storage
from rules.engine.errors import Refusal
from rules.engine.events import Kind
from rules.storage import Kept, Shelf

Saved = TypeVar("Saved")


def readable(request: CampaignRequest, model: type[Kept], pk: int) -> Kept:
    return get_object_or_404(model.objects.open_to(request.user), pk=pk)


def own(request: CampaignRequest, model: type[Kept], pk: int) -> Kept:
    return get_object_or_404(model, owner=request.user, pk=pk)


def store(request: CampaignRequest, form: BaseForm, save: Callable[[Shelf], Saved]) -> Saved | None:
    """Save if the form is valid. A refusal writes nothing, and becomes one of the form's errors."""
    if not form.is_valid():
        return None
    try:
        with storage.opened(request.user) as shelf:
            return save(shelf)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None


def page(request: CampaignRequest, template: str, **context: Any) -> HttpResponse:
    campaign = request.campaign
    expedition = campaign.expedition if campaign.has_expedition else None
    here = expedition.environment if expedition else None
    is_open = not here or here.owner_id in (None, request.user.pk)
    context |= {"here": here, "can_use_here": expedition and is_open and not campaign.archived}
    return layout.page(request, template, "tables", **context)


def latest_roll(request: CampaignRequest) -> Event | None:
    """It stays in view until the game has moved on."""
    recent = request.campaign.entries.filter(standing=True).order_by("-id").values("id")[:10]
    return Event.objects.filter(entry__in=recent, kind=Kind.TABLE).last()
