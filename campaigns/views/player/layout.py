from typing import Any

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.presenters import player
from campaigns.presenters.player.feed import feed
from campaigns.presenters.player.loose import offers
from campaigns.presenters.player.pages import with_handouts
from campaigns.presenters.player.world import everywhere
from campaigns.views import respond
from campaigns.views.drafts import draft_scope


def own_id(request: CampaignRequest) -> int | None:
    return request.seat.character_id if request.seat else None


def page(request: CampaignRequest, template: str, tab: str, **context: Any) -> HttpResponse:
    table = player.tabletop(request.campaign)
    you = table.card(own_id(request))
    group_id = you.group_id if you else None
    table, places = player.tabletop_of(request.campaign, group_id), everywhere(request.campaign)
    wanted = table.card(request.seat.wants_id if request.seat else None)
    may_edit = you is not None and access.may_edit(request, you.id)
    card, scene = context.get("card") or you, table.crew and table.crew.scene
    context |= {
        # The page's character, as one of a crew that plays its Scores here.
        "member": scene.member(card.id) if scene and card else None,
        "can_act": may_edit and not request.campaign.archived,
        "seat_news": request.seat.news if request.seat else "",
        "offers": offers(request.campaign, you.id, table.loose.ground)
        if you and you.present and may_edit
        else (),
        "here": places.get(group_id) or next(iter(places.values()), None),
        "your_id": own_id(request),
        "feed": with_handouts(feed(request.campaign), request.campaign, own_id(request)),
        "scope": draft_scope(request),
    }
    return respond.page(request, template, tab=tab, table=table, you=you, wanted=wanted, **context)
