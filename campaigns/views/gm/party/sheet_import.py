"""Importing a character: a paste or an upload, and then a preview to correct."""

from django.http import HttpResponse

from campaigns.access import CampaignRequest
from campaigns.actions.party import sheet_import
from campaigns.forms.party.sheet_import import CharacterPreviewForm
from campaigns.views.gm.layout import page
from campaigns.views.respond import go, posted, submit, url
from rules.forms.sources import SourceForm
from rules.importers.party.kettlewright import read_character


def character(request: CampaignRequest) -> HttpResponse:
    if not request.campaign.has_gear:
        return go(request, url(request, "party"))
    paste = SourceForm(posted(request), request.FILES, lambda text, _: read_character(text))
    form = CharacterPreviewForm(paste.choices, paste.found) if paste.is_valid() else None
    if form and submit(request, form, sheet_import.add_character):
        return go(request, url(request, "party"))
    return page(request, "gm/import_character.html", "party", paste=paste, form=form)
