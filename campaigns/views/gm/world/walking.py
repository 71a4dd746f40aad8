"""Walking a site, and playing what its places hold."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.party import groups
from campaigns.actions.world import contents, walking
from campaigns.forms.expedition.checks import rolling
from campaigns.forms.world import sites as forms
from campaigns.models import Campaign, Exit, Group, Place
from campaigns.presenters.player.route import along
from campaigns.presenters.snapshot import roster
from campaigns.presenters.world import pages, places
from campaigns.presenters.world.atlas import atlas, known_ways
from campaigns.views.gm.expedition import overview
from campaigns.views.respond import (
    Action,
    Prompt,
    arguments,
    dialog,
    form_dialog,
    go,
    posted,
    run_action,
    run_and_render,
    url,
    write,
)
from rules.engine import procedures
from rules.engine.errors import Refusal
from rules.engine.world.routes import Routes, Way
from rules.forms.bestiary import Bestiary


def _route(campaign: Campaign, place_id: int) -> tuple[Group, list[Way]] | None:
    """Of a party that is together, and at a place."""
    every = places.manned(campaign)
    if len(every) != 1 or not (at := every[0].at):
        return None
    ways = Routes(known_ways(campaign), [place_id]).start_at(at)
    return (every[0], ways) if ways else None


def show_place(request: CampaignRequest, place_id: int) -> HttpResponse:
    campaign, place = request.campaign, access.fetch(request, Place, place_id)
    found = _route(campaign, place_id)
    return dialog(
        request,
        "gm/world/place_dialog.html",
        place=place,
        words=pages.of_place(campaign, request.user.pk, place),
        offers=places.offers(place, place.site.notes),
        doors=[places.door(campaign, end) for end in atlas(campaign).ends.get(place_id, ())],
        route=found and along(campaign, found[0].place_id, found[1], []),
        is_here=any(each.at == place_id for each in places.manned(campaign)),
        left=[each for each in roster(campaign).party.items.values() if each.place_id == place_id],
    )


@require_POST
def start(request: CampaignRequest, place_id: int) -> HttpResponse:
    access.fetch(request, Place, place_id)
    with write(request) as game:
        walking.start_at(game, place_id)
    return go(request, url(request, "expedition"))


@require_POST
def walk_to(request: CampaignRequest, place_id: int) -> HttpResponse:
    access.fetch(request, Place, place_id)
    if (found := _route(request.campaign, place_id)) is None:
        raise Refusal("The party knows no open way there from where it is.")
    with write(request, play=True) as game:
        walking.go(game, found[0].pk, [way.exit_id for way in found[1]])
    return go(request, url(request, "expedition"))


def _play(request: CampaignRequest, action: Action, **given: object) -> HttpResponse:
    form = rolling(forms.GoForm(request.POST), procedures.of(request.campaign.rules))
    return run_and_render(request, overview.show, action, **given, **arguments(form))


@require_POST
def take_exit(request: CampaignRequest, group_id: int, exit_id: int) -> HttpResponse:
    # The atlas knows this campaign's, which saves two queries on a common tap.
    group = next((each for each in places.manned(request.campaign) if each.pk == group_id), None)
    if not (group and atlas(request.campaign).end(group.place_id, exit_id)):
        access.fetch(request, Group, group_id)
        access.fetch(request, Exit, exit_id)
    return _play(request, walking.go, group_id=group_id, exit_ids=[exit_id])


@require_POST
def go_on(request: CampaignRequest) -> HttpResponse:
    return _play(request, walking.go_on)


@require_POST
def turn_back(request: CampaignRequest, group_id: int) -> HttpResponse:
    access.fetch(request, Group, group_id)
    return _play(request, walking.turn_back, group_id=group_id)


def find(request: CampaignRequest, exit_id: int) -> HttpResponse:
    access.fetch(request, Exit, exit_id)
    return run_action(
        request, walking.find, forms.FindForm(request.POST), exit_id=exit_id, play=True
    )


def play_offer(request: CampaignRequest, place_id: int) -> HttpResponse:
    access.fetch(request, Place, place_id)
    form, bestiary = forms.OfferForm(request.POST), Bestiary(request.user.pk)
    return run_action(request, contents.play, form, place_id=place_id, bestiary=bestiary)


def restock(request: CampaignRequest, place_id: int) -> HttpResponse:
    access.fetch(request, Place, place_id)
    return run_action(request, contents.restock, place_id=place_id)


def split(request: CampaignRequest, group_id: int) -> HttpResponse:
    group = access.fetch(request, Group, group_id)
    form = forms.SplitForm(
        posted(request), roster(request.campaign).party.of_group(group.tag).company
    )
    intro = (
        "Each group is then given its own exit, and one tap moves them all. They share one pool."
    )
    prompt = Prompt("Split the party", "Split", intro, "gm/fight/group_form.html")
    return form_dialog(request, prompt, form, groups.split, group_id=group_id)


def rejoin(request: CampaignRequest, group_id: int) -> HttpResponse:
    access.fetch(request, Group, group_id)
    return run_action(request, groups.rejoin, group_id=group_id)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("places/<int:place_id>/", show_place, "place"),
    ("places/<int:place_id>/start/", start, "start-at"),
    ("places/<int:place_id>/walk/", walk_to, "walk-to"),
    ("places/<int:place_id>/play/", play_offer, "play-offer"),
    ("places/<int:place_id>/restock/", restock, "restock-place"),
    ("exits/<int:exit_id>/find/", find, "find-exit"),
    ("expedition/go/", go_on, "go-on"),
    ("expedition/groups/<int:group_id>/go/<int:exit_id>/", take_exit, "take-exit"),
    ("expedition/groups/<int:group_id>/back/", turn_back, "turn-back"),
    ("expedition/groups/<int:group_id>/split/", split, "split"),
    ("expedition/groups/<int:group_id>/rejoin/", rejoin, "rejoin"),
]
