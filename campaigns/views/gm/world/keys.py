"""Importing a site: a paste or an upload, and then a preview to correct."""

from typing import Any

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.library import editing
from campaigns.actions.world import keys
from campaigns.forms.world.keys import KeyPreviewForm
from campaigns.journal import Game
from campaigns.models import Site
from campaigns.views.gm.layout import page
from campaigns.views.respond import go, posted, submit, url
from rules import storage
from rules.forms.sources import SourceForm
from rules.importers.world import read_site


def preview(request: CampaignRequest, site_id: int | None = None) -> HttpResponse:
    site = access.fetch(request, Site, site_id) if site_id is not None else None
    paste, form, made = SourceForm(posted(request), request.FILES, read_site), None, list[Site]()
    if paste.is_valid():
        form = KeyPreviewForm(paste.choices, paste.found, request.campaign, request.user, site_id)

    def save(game: Game, **given: Any) -> None:
        if form and form.table and form.cleaned_data["wandering"]:
            with storage.opened(request.user) as library:
                given["environment"] = editing.with_encounters(
                    library, given["environment"], form.table
                )
        made.append(keys.import_site(game, **given))

    if form and submit(request, form, save):
        return go(request, url(request, "site", made[0].pk))
    return page(request, "gm/world/import.html", "world", paste=paste, form=form, site=site)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("sites/import/", preview, "import-site"),
    ("sites/<int:site_id>/import/", preview, "reimport-site"),
]
