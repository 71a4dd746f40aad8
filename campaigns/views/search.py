from typing import Any

from campaigns.access import CampaignRequest
from campaigns.forms.journal import SearchForm
from campaigns.presenters import player
from campaigns.presenters.search import MOST_FOUND, Search


def context(request: CampaignRequest) -> dict[str, Any]:
    """What was found, for a GM as rows and for a player as what they are told."""
    form, seat = SearchForm(request.GET), request.seat
    shown = {"form": form, "q": request.GET.get("q", ""), "query": request.GET}
    if not (form.is_valid() and form.cleaned_data["q"]):
        return shown
    cards = player.tabletop(request.campaign).cards
    own = tuple(
        each.id
        for each in cards
        if seat and seat.character_id and seat.character_id in (each.id, each.run_by)
    )
    reader = seat.character_id if seat else None
    search = Search(request.campaign, form.cleaned_data["q"], seat is None, own, reader)
    events, older = form.page(search.events(), MOST_FOUND)
    return shown | {
        "searched": True,
        "pages": search.pages(),
        "places": search.places(),
        "items": search.items(),
        "characters": search.characters(),
        "events": [(each.entry.at, player.lines([each])[0] if seat else each) for each in events],
        "older": older,
    }
