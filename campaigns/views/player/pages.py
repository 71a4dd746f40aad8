from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef
from django.http import HttpResponse, JsonResponse
from django.templatetags.static import static

from campaigns import access, player_view
from campaigns.access import Visit
from campaigns.actions import characters
from campaigns.forms.breather import PlanForm
from campaigns.forms.characters import NotesForm
from campaigns.forms.journal import PageForm
from campaigns.models import Character
from campaigns.views import respond
from campaigns.views.respond import Prompt, ask, go, posted, url


def _own_id(request: Visit) -> int | None:
    return request.seat.character_id if request.seat else None


def _page(request: Visit, template: str, tab: str, **context: Any) -> HttpResponse:
    table = player_view.table(request.campaign)
    you, wanted = (
        table.card(_own_id(request)),
        table.card(request.seat.wants_id if request.seat else None),
    )
    context |= {"can_act": you is not None and access.may_edit(request, you.id)}
    return respond.page(request, template, tab=tab, table=table, you=you, wanted=wanted, **context)


def party(request: Visit) -> HttpResponse:
    return _page(request, "player/party.html", "party")


def crew(request: Visit) -> HttpResponse:
    if not request.campaign.has_crew:
        return go(request, url(request, "home"))
    return _page(request, "player/crew.html", "crew")


def my_sheet(request: Visit) -> HttpResponse:
    row = Character.objects.filter(pk=_own_id(request) or 0, archived=False).first()
    if row is None:
        return _page(request, "player/no_sheet.html", "sheet")
    notes = NotesForm(initial={"notes": row.notes})
    return _page(request, "player/sheet.html", "sheet", notes=notes, planned=bool(row.plan))


def character(request: Visit, character_id: int) -> HttpResponse:
    if character_id == _own_id(request):
        return go(request, url(request, "sheet"))
    card = player_view.table(request.campaign).card(character_id)
    if card is None:
        return access.turn_away(request, url(request, "home"))
    return _page(request, "player/character.html", "party", card=card)


def journal(request: Visit) -> HttpResponse:
    told = Exists(player_view.public_events().filter(entry=OuterRef("pk")))
    entries = request.campaign.entries.filter(told, standing=True).defer("changes", "replay")
    found, older = PageForm(request.GET).page(entries.prefetch_related("events"))
    passages = [player_view.passage(entry) for entry in found]
    return _page(request, "player/journal.html", "journal", passages=passages, older=older)


def plan_breather(request: Visit) -> HttpResponse:
    if (character_id := _own_id(request)) is None:
        raise PermissionDenied
    row = access.own_character(request, character_id)
    form = PlanForm(
        posted(request), player_view.table(request.campaign).party, row.as_value(), row.plan
    )
    intro = "Your choices go into the GM’s form."
    prompt = Prompt("Your breather", "Tell the GM", intro, "player/plan.html")
    return ask(request, prompt, form, characters.plan_breather, character_id=character_id)


def manifest(request: Visit) -> HttpResponse:
    """Lets a phone put this table on its home screen."""
    home = url(request, "home")
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    described = {
        "name": request.campaign.name,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": "#16130f",
        "theme_color": "#16130f",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
