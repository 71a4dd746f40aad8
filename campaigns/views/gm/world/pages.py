"""Reading, writing and revealing pages."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django_htmx.http import reswap, retarget

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.world import pages
from campaigns.forms.world import pages as forms
from campaigns.models import Event, Page
from campaigns.presenters.player import pages as players
from campaigns.presenters.snapshot import roster
from campaigns.presenters.world import pages as presenter
from campaigns.views import respond
from campaigns.views.gm.feed import feed_context
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, back, dialog, go, posted, run_action, submit, url

_EDITOR = "shared/page_form.html"


def show(request: CampaignRequest, page_id: int) -> HttpResponse:
    campaign = request.campaign
    if (row := get_object_or_404(Page, campaign=campaign, pk=page_id)).archived:
        return go(request, url(request, "world"))
    reading = presenter.reading(campaign, request.user.pk, row, beside=False)
    return page(request, "gm/world/page.html", "world", reading=reading, **feed_context(campaign))


def beside(request: CampaignRequest, page_id: int) -> HttpResponse:
    """In a panel that leaves the turn in reach. It closes when its page is removed."""
    row = get_object_or_404(Page, campaign=request.campaign, pk=page_id)
    if not request.htmx:
        return go(request, url(request, "page", page_id))
    reading = not row.archived and presenter.reading(request.campaign, request.user.pk, row, True)
    response = respond.page(request, "gm/world/beside.html", reading=reading)
    return reswap(retarget(response, "#beside"), "morph:innerHTML")  # type: ignore[arg-type]


def add(request: CampaignRequest) -> HttpResponse:
    named = {"name": request.GET.get("name", "")[:120]}
    form = forms.NewPageForm(posted(request), initial=named, campaign=request.campaign)
    if not submit(request, form, pages.add):
        return dialog(request, _EDITOR, prompt=Prompt("A new page"), form=form)
    if request.htmx and request.htmx.current_url_abs_path != url(request, "world"):
        return back(request)
    made = Page.objects.filter(campaign=request.campaign, author=None).latest("id")
    return go(request, url(request, "page", made.pk))


def edit(request: CampaignRequest, page_id: int) -> HttpResponse:
    row = access.fetch(request, Page, page_id)
    # Where players read it, a link keeps its old name: the new one may be a secret.
    if row.audience == Page.Audience.GMS:
        finder = presenter.finder(request.campaign, request.campaign.owner_id)
        row.text = finder.renamed(row.text, row.links)
    form = forms.PageForm(posted(request), instance=row, campaign=request.campaign)
    if submit(request, form, pages.edit, page_id=page_id):
        return back(request)
    return dialog(request, _EDITOR, prompt=Prompt(f"Edit {row}"), form=form, removable=page_id)


def remove(request: CampaignRequest, page_id: int) -> HttpResponse:
    access.fetch(request, Page, page_id)
    return run_action(request, pages.remove, page_id=page_id)


def reveal(request: CampaignRequest, page_id: int) -> HttpResponse:
    row = access.fetch(request, Page, page_id)
    cards = [each for each in roster(request.campaign).cards if each.playable]
    form = forms.RevealForm(posted(request), cards, row)
    if submit(request, form, pages.reveal, page_id=page_id):
        return back(request)
    prompt = Prompt(f"Reveal {row}", "Reveal", "With nobody ticked, everyone can read it.")
    return dialog(request, prompt.template, prompt=prompt, form=form)


def hide(request: CampaignRequest, page_id: int) -> HttpResponse:
    access.fetch(request, Page, page_id)
    return run_action(request, pages.hide, page_id=page_id)


def as_player(request: CampaignRequest, page_id: int) -> HttpResponse:
    """As its first reader gets it, or would once it is revealed to everyone."""
    row = access.fetch(request, Page, page_id)
    reader = row.readers[0] if row.audience == Page.Audience.CHOSEN and row.readers else None
    reading = players.reading(request.campaign, reader, row)
    return dialog(request, "gm/world/as_player.html", reading=reading)


def pin_note(request: CampaignRequest, event_id: int) -> HttpResponse:
    get_object_or_404(Event, entry__campaign=request.campaign, pk=event_id)
    return run_action(request, pages.from_note, event_id=event_id)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("pages/new/", add, "add-page"),
    ("pages/<int:page_id>/", show, "page"),
    ("pages/<int:page_id>/beside/", beside, "page-beside"),
    ("pages/<int:page_id>/edit/", edit, "edit-page"),
    ("pages/<int:page_id>/remove/", remove, "remove-page"),
    ("pages/<int:page_id>/reveal/", reveal, "reveal-page"),
    ("pages/<int:page_id>/hide/", hide, "hide-page"),
    ("pages/<int:page_id>/as-player/", as_player, "page-as-player"),
    ("events/<int:event_id>/pin/", pin_note, "pin"),
]
