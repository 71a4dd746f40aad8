from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.actions.library import editing
from campaigns.forms.library import SearchForm
from campaigns.presenters.library import pins
from campaigns.views.gm.library.base import page, tables_for
from campaigns.views.respond import back
from rules import storage
from rules.models import Environment, GrindOrder, LastChange

TABLES_A_PAGE = 50


def show(request: CampaignRequest) -> HttpResponse:
    user, search = request.user, SearchForm(request.GET)
    tables = search.narrow(tables_for(request)).annotate(size=Count("rows")).order_by("name", "id")
    own = Paginator(tables.filter(owner=user), TABLES_A_PAGE).get_page(request.GET.get("page"))
    environments = Environment.objects.open_to(user).select_related(
        "events", "encounters", "grind_order"
    )
    orders = GrindOrder.objects.open_to(user)
    return page(
        request,
        "gm/library/overview.html",
        own=own,
        shared=tables.filter(owner=None),
        environments=sorted(environments, key=lambda environment: not environment.owner_id),
        orders=sorted(orders, key=lambda order: not order.owner_id),
        query=request.GET,
        pins=pins.every(request.campaign),
    )


@require_POST
def undo(request: CampaignRequest, change_id: int) -> HttpResponse:
    get_object_or_404(LastChange.objects.only("id"), owner=request.user, pk=change_id)
    with storage.opened(request.user):
        editing.undo(request.user, change_id)
    return back(request)
