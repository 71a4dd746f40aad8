from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from campaigns import journal
from campaigns.access import CampaignRequest
from campaigns.models import Campaign, Entry, Seat
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.sessions import is_adjourned
from campaigns.views import respond
from campaigns.views.drafts import draft_scope

_BETWEEN_EVENINGS = timedelta(hours=12)


@cached_by(revision, lambda steps, new: (new.entry, None) if new.entry.by_gm else steps)
def _next_steps(campaign: Campaign) -> tuple[Entry | None, Entry | None]:
    return journal.next_steps(campaign)


# A seat is changed under `journal.locked`, which makes a revision of its own.
@cached_by(revision, lambda seats, new: seats)
def _seats(campaign: Campaign) -> dict[str, Any]:
    held = campaign.seats.values_list("character", "wants")
    asking: list[Seat] = []
    if any(wanted for _, wanted in held):
        asking += campaign.seats.filter(wants__archived=False).select_related("character", "wants")
    seated = frozenset(character for character, _ in held)
    return {"phones": len(held), "seated": seated, "asking": asking}


def page(request: CampaignRequest, template: str, tab: str, **context: Any) -> HttpResponse:
    """A page under the GM's header, which shows the phones and offers Undo."""
    campaign = request.campaign
    undo, redo = _next_steps(campaign)
    context |= _seats(campaign) | {"tabs": _tabs(campaign), "scope": draft_scope(request)}
    return respond.page(
        request, template, campaign=campaign, tab=tab, undo=undo, redo=redo, **context
    )


def _tabs(campaign: Campaign) -> tuple[str, ...]:
    parts = ["expedition"] if campaign.has_expedition else []
    if campaign.has_crew:
        parts.append("crew")
    return *parts, "party", "world", "tables", "rules", "journal", "settings"


def home(request: CampaignRequest) -> HttpResponse:
    """Between evenings a campaign opens on where it left off."""
    campaign = request.campaign
    last = campaign.entries.filter(by_gm=True).order_by("id").values_list("at", flat=True).last()
    if is_adjourned(campaign) or (last and timezone.now() - last > _BETWEEN_EVENINGS):
        return redirect(respond.url(request, "last-time"))
    return redirect(respond.url(request, _tabs(campaign)[0]))
