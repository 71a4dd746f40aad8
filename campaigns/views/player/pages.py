from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef
from django.http import HttpResponse, JsonResponse
from django.templatetags.static import static

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.party import characters
from campaigns.forms.expedition.breather import PlanForm
from campaigns.forms.journal import PageForm
from campaigns.forms.party.characters import NotesForm
from campaigns.models import Character
from campaigns.presenters import player
from campaigns.presenters.expedition import rule_words
from campaigns.presenters.player import pages
from campaigns.presenters.player.haul import haul
from campaigns.presenters.sessions import is_adjourned, sessions
from campaigns.views import search
from campaigns.views.player.layout import own_id, page
from campaigns.views.respond import Prompt, form_dialog, go, posted, url
from rules.engine import procedures


def home(request: CampaignRequest) -> HttpResponse:
    if player.tabletop(request.campaign).opens_on_crew:
        return page(request, "player/crew.html", "crew", pinned=_reminders(request))
    return party(request)


def party(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    context = {"haul": haul(campaign), "is_adjourned": is_adjourned(campaign)}
    return page(request, "player/party.html", "party", pinned=_reminders(request), **context)


def _reminders(request: CampaignRequest) -> list[pages.Summary]:
    if not is_adjourned(request.campaign):
        return []
    return [each for each in pages.readable(request.campaign, own_id(request)) if each.pinned]


def my_sheet(request: CampaignRequest) -> HttpResponse:
    row = Character.objects.filter(pk=own_id(request) or 0, archived=False).first()
    if row is None:
        return page(request, "player/no_sheet.html", "sheet")
    return _sheet(request, row)


def _sheet(request: CampaignRequest, row: Character) -> HttpResponse:
    card, notes = (
        player.tabletop(request.campaign).card(row.pk),
        NotesForm(initial={"notes": row.notes}),
    )
    return page(
        request, "player/sheet.html", "sheet", card=card, notes=notes, planned=bool(row.plan)
    )


def character(request: CampaignRequest, character_id: int) -> HttpResponse:
    if character_id == own_id(request):
        return go(request, url(request, "sheet"))
    card = player.tabletop(request.campaign).card(character_id)
    if card is None:
        return access.turn_away(request, url(request, "home"))
    if card.run_by and card.run_by == own_id(request):
        return _sheet(request, access.fetch(request, Character, character_id))
    return page(request, "player/character.html", "party", card=card)


def journal(request: CampaignRequest) -> HttpResponse:
    told = Exists(player.public_events().filter(entry=OuterRef("pk")))
    entries = request.campaign.entries.filter(told, standing=True).defer("changes", "replay")
    found, older = PageForm(request.GET).page(entries.prefetch_related("events"))
    passages = [player.passage(entry) for entry in found]
    context = {"sessions": sessions(request.campaign)}
    return page(
        request, "player/journal.html", "journal", passages=passages, older=older, **context
    )


def rules(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    procedure, names = procedures.of(campaign.rules), campaign.save_names
    told = [procedure.about]
    if isinstance(procedure, procedures.Pool):
        told = rule_words.sentences(procedure.ruleset, secrets=False)
    conditions = [(e.name, e.description, e.effects(names)) for e in campaign.rules.conditions]
    context = {"title": procedure.long_label, "sentences": told, "conditions": conditions}
    return page(request, "player/rules.html", "notes", **context)


def find(request: CampaignRequest) -> HttpResponse:
    return page(request, "player/search.html", "notes", **search.context(request))


def plan_breather(request: CampaignRequest) -> HttpResponse:
    if (character_id := own_id(request)) is None:
        raise PermissionDenied
    row = access.own_character(request, character_id)
    form = PlanForm(
        posted(request), player.tabletop(request.campaign).party, row.as_value(), row.plan
    )
    intro = "Your choices go into the GM’s form."
    prompt = Prompt("Your breather", "Tell the GM", intro, "player/plan.html")
    return form_dialog(request, prompt, form, characters.plan_breather, character_id=character_id)


def manifest(request: CampaignRequest) -> HttpResponse:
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
