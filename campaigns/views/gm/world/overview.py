"""The World tab: the campaign's sites and pages."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpResponse

from campaigns.access import CampaignRequest
from campaigns.presenters.world import pages, places
from campaigns.presenters.world.atlas import atlas, visited
from campaigns.views.gm.layout import page

_PAGES_AT_ONCE, _MOST_TAGS = 120, 16


def show(request: CampaignRequest) -> HttpResponse:
    campaign, tag = request.campaign, request.GET.get("tag", "")
    world, seen = atlas(campaign), visited(campaign)
    here = {world.places[each.place_id].site_id for each in places.manned(campaign)}
    sites = [
        (site, len(nodes), sum(each.id in seen for each in nodes), site.id in here)
        for site in world.sites.values()
        for nodes in [world.by_site[site.id]]
    ]
    every = pages.every(campaign)
    tags = Counter(name for each in every for name in each.tags).most_common(_MOST_TAGS)
    listed = Paginator([each for each in every if not tag or tag in each.tags], _PAGES_AT_ONCE)
    return page(
        request,
        "gm/world/overview.html",
        "world",
        sites=sites,
        pages=listed.get_page(request.GET.get("page")),
        tags=sorted({name for name, _ in tags} | {tag} - {""}),
        tag=tag,
        query=request.GET,
    )
