from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse

from campaigns.access import CampaignRequest
from campaigns.forms.library import SearchForm
from campaigns.views.gm.library.base import latest_roll, page
from rules.models import Environment, GrindOrder, Table

TABLES_A_PAGE = 50


def show(request: CampaignRequest) -> HttpResponse:
    user, search = request.user, SearchForm(request.GET)
    tables = search.narrow(Table.objects.all()).annotate(size=Count("rows")).order_by("name", "id")
    own = Paginator(tables.filter(owner=user), TABLES_A_PAGE).get_page(request.GET.get("page"))
    places = Environment.objects.open_to(user).select_related("events", "encounters", "grind_order")
    orders = GrindOrder.objects.open_to(user)
    return page(
        request,
        "gm/library/overview.html",
        own=own,
        shared=tables.filter(owner=None),
        places=sorted(places, key=lambda place: not place.owner_id),
        orders=sorted(orders, key=lambda order: not order.owner_id),
        query=request.GET,
        rolled=latest_roll(request),
    )
