"""Reading a site, and writing it by hand."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.world import sites
from campaigns.forms.world import sites as forms
from campaigns.models import Exit, Place, Site
from campaigns.presenters.world import maps, pages, places
from campaigns.presenters.world.atlas import atlas, visited
from campaigns.presenters.world.drafts import draft_of
from campaigns.views.files import download
from campaigns.views.gm.feed import feed_context
from campaigns.views.gm.layout import page
from campaigns.views.respond import (
    Prompt,
    dialog,
    form_dialog,
    go,
    posted,
    run_action,
    submit,
    url,
    write,
)
from rules.importers.world import export, playable


def show(request: CampaignRequest, site_id: int) -> HttpResponse:
    campaign = request.campaign
    site = get_object_or_404(Site, campaign=campaign, pk=site_id)
    if site.archived:
        return go(request, url(request, "world"))
    world, seen = atlas(campaign), visited(campaign)
    here, things = [each.place_id for each in places.manned(campaign)], places.with_things(campaign)
    drawn = maps.draw(world, site_id, seen, here, things, secrets=True, whole=True)
    is_here = any(each.state == "here" for each in drawn.rooms)
    context = {
        "site": site,
        "map": drawn,
        "is_here": is_here,
        "notes": pages.words(campaign, request.user.pk, site.notes, site.links),
        "tables": playable.tables(site.notes),
    }
    return page(request, "gm/world/site.html", "world", **context, **feed_context(campaign))


def add(request: CampaignRequest) -> HttpResponse:
    form = forms.NewSiteForm(posted(request), request.user)
    if submit(request, form, sites.add_site):
        return go(request, url(request, "site", request.campaign.sites.latest("id").pk))
    prompt = Prompt("A new site", "Add it")
    return dialog(request, prompt.template, prompt=prompt, form=form)


def edit(request: CampaignRequest, site_id: int) -> HttpResponse:
    form = forms.SiteForm(posted(request), request.user, access.fetch(request, Site, site_id))
    prompt = Prompt("Edit the site", template="gm/world/site_form.html")
    return form_dialog(request, prompt, form, sites.edit, model=Site, pk=site_id)


@require_POST
def remove(request: CampaignRequest, site_id: int) -> HttpResponse:
    access.fetch(request, Site, site_id)
    with write(request) as game:
        sites.remove_site(game, site_id)
    return go(request, url(request, "world"))


def download_key(request: CampaignRequest, site_id: int) -> HttpResponse:
    site = access.fetch(request, Site, site_id)
    return download(export.markdown(draft_of(site)).encode(), site.name, ".md")


def add_place(request: CampaignRequest, site_id: int) -> HttpResponse:
    access.fetch(request, Site, site_id)
    prompt = Prompt("A new place", "Add it", template="gm/world/place_form.html")
    form = forms.NewPlaceForm(posted(request), request.user)
    return form_dialog(request, prompt, form, sites.add_place, site_id=site_id)


def edit_place(request: CampaignRequest, place_id: int) -> HttpResponse:
    place = access.fetch(request, Place, place_id)
    prompt = Prompt(f"Edit {place}", template="gm/world/place_form.html")
    form = forms.PlaceForm(posted(request), request.user, place)
    return form_dialog(request, prompt, form, sites.edit, model=Place, pk=place_id)


def move_place(request: CampaignRequest, place_id: int) -> HttpResponse:
    access.fetch(request, Place, place_id)
    return run_action(request, sites.edit, forms.PointForm(request.POST), model=Place, pk=place_id)


def remove_place(request: CampaignRequest, place_id: int) -> HttpResponse:
    access.fetch(request, Place, place_id)
    return run_action(request, sites.remove_place, place_id=place_id)


def add_exit(request: CampaignRequest, place_id: int) -> HttpResponse:
    place = access.fetch(request, Place, place_id)
    prompt = Prompt(f"An exit from {place.name}", "Add it", template="gm/world/exit_form.html")
    form = forms.NewExitForm(posted(request), atlas(request.campaign), place)
    return form_dialog(request, prompt, form, sites.add_exit, place_id=place_id)


def edit_exit(request: CampaignRequest, exit_id: int) -> HttpResponse:
    form = forms.ExitForm(posted(request), access.fetch(request, Exit, exit_id))
    prompt = Prompt("Edit the exit", template="gm/world/exit_form.html")
    return form_dialog(request, prompt, form, sites.edit, model=Exit, pk=exit_id)


def remove_exit(request: CampaignRequest, exit_id: int) -> HttpResponse:
    access.fetch(request, Exit, exit_id)
    return run_action(request, sites.remove_exit, exit_id=exit_id)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("sites/new/", add, "add-site"),
    ("sites/<int:site_id>/", show, "site"),
    ("sites/<int:site_id>/edit/", edit, "edit-site"),
    ("sites/<int:site_id>/remove/", remove, "remove-site"),
    ("sites/<int:site_id>/key.md", download_key, "site-key"),
    ("sites/<int:site_id>/places/new/", add_place, "add-place"),
    ("places/<int:place_id>/edit/", edit_place, "edit-place"),
    ("places/<int:place_id>/move/", move_place, "move-place"),
    ("places/<int:place_id>/remove/", remove_place, "remove-place"),
    ("places/<int:place_id>/exits/new/", add_exit, "add-exit"),
    ("exits/<int:exit_id>/", edit_exit, "edit-exit"),
    ("exits/<int:exit_id>/remove/", remove_exit, "remove-exit"),
]
