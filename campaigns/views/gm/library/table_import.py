"""Importing tables, and putting one into play."""

import re

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.actions.expedition import environments
from campaigns.actions.library import editing
from campaigns.forms.library import ImportForm, UseForm
from campaigns.views.gm.library.base import page, readable, store
from campaigns.views.respond import arguments, go, posted, url, write
from rules import storage
from rules.engine.errors import Refusal
from rules.forms.sources import TableSource
from rules.models import Table


def preview(request: CampaignRequest) -> HttpResponse:
    paste = TableSource(posted(request), request.FILES, request.user)
    form = ImportForm(paste.choices, paste.found, paste) if paste.is_valid() else None

    def save(library: storage.Library) -> str:
        assert form
        first, *_ = [library.import_table(table) for table in form.to_save()]
        return url(request, "tables") if form.picked()[1:] else _use(request, library, first)

    if form and (address := store(request, form, save)):
        return go(request, address)
    return page(request, "gm/library/import.html", paste=paste, form=form, chosen=request.POST)


@require_POST
def use(request: CampaignRequest, table_id: int) -> HttpResponse:
    with storage.opened(request.user) as library:
        return go(request, _use(request, library, readable(request, Table, table_id)))


def _use(request: CampaignRequest, library: storage.Library, table: Table) -> str:
    """Do with the table what the button said. Returns the page that shows it done."""
    given = arguments(UseForm(request.POST))
    if given["where"] == "new":
        # Players see this name: "Crypt encounters" makes "Crypt".
        name = given["new_name"] or re.sub(r"(?i)(?<=\w)\W+(events|encounters)$", "", table.name)
        editing.found_environment(library, name, given["role"], table)
        return f"{url(request, 'tables')}#environments"
    if given["where"] == "here":
        _use_here(request, library, table, given["role"], given["place"])
    return url(request, "table", table.pk)


def _use_here(
    request: CampaignRequest, library: storage.Library, table: Table, role: str, named: int | None
) -> None:
    expedition = request.campaign.expedition
    here = expedition.environment if expedition else None
    if named != (here.pk if here else None):
        raise Refusal("The party has moved on since that was shown, so nothing was done.")
    if here and here.owner_id == request.user.pk:
        editing.edit_environment(here, **{role: table})
    else:
        with write(request) as game:
            environments.adopt_environment(game, library, role, table)
