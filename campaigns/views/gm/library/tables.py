"""One table: reading it, rolling on it, editing it and taking it away."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.actions.library import editing, table_rolls
from campaigns.forms.library import TableForm, row_forms
from campaigns.models import played_tables
from campaigns.presenters.library import pins
from campaigns.views.files import download, file_stem
from campaigns.views.gm.library.base import own, page, readable, store
from campaigns.views.respond import Prompt, dialog, go, posted, run_action, url
from rules import library_undo, linking, storage
from rules.engine.words import some
from rules.forms import rows
from rules.importers import check
from rules.importers.tables import export
from rules.importers.tables.listing import listing
from rules.models import Environment, Table


def show(request: CampaignRequest, table_id: int) -> HttpResponse:
    table = readable(request, Table, table_id)
    shown, called = rows.page_of(table, request.GET.get("page")), linking.called_by(table)
    values = table.value().rows[max(0, shown.start_index() - 1) : shown.end_index()]
    environments = Environment.objects.open_to(request.user)
    return page(
        request,
        "gm/library/table.html",
        table=table,
        page=shown,
        rows=listing(values),
        warnings=_warnings(table),
        called=dict.fromkeys(filter(None, called.values())),
        used_by=editing.users_of(table) & environments,
        environments=environments,
        could_be=_could_be(request, table),
        pins=[each for each in pins.every(request.campaign) if each.table_id == table.pk],
        query=request.GET,
    )


def _could_be(request: CampaignRequest, table: Table) -> str | None:
    """A GM's own Reaction is offered to the campaign, which never takes it up unasked."""
    field = played_tables.field_for(table) if table.owner_id else None
    return field if field and getattr(request.campaign, f"{field}_id") != table.pk else None


def _warnings(table: Table) -> list[str]:
    missing = [f"“{name}”" for name, found in linking.called_by(table).items() if not found]
    lost = [f"Its rows call {some(missing)}, but no table has that name."] if missing else []
    return check(table.dice, table.value().rows) + lost


def roll(request: CampaignRequest, table_id: int) -> HttpResponse:
    return run_action(
        request, table_rolls.roll_stored, table_id=readable(request, Table, table_id).pk
    )


def add(request: CampaignRequest) -> HttpResponse:
    form = TableForm(posted(request), initial={"dice": "d6"})
    if table := store(request, form, lambda library: library.add(form.instance)):
        return go(request, url(request, "edit-table", table.pk))
    prompt = Prompt("New table", "Write its rows")
    return dialog(request, prompt.template, prompt=prompt, form=form)


def edit(request: CampaignRequest, table_id: int) -> HttpResponse:
    table, data = own(request, Table, table_id), posted(request)
    shown, warnings = rows.page_of(table, request.GET.get("page")), _warnings(table)
    formset = row_forms(data, table, shown, signs=request.campaign.has_expedition)
    form = TableForm(data, instance=table)

    def save(library: storage.Library) -> bool:
        if form.has_changed() or formset.has_changed():
            library_undo.remember(table)
            formset.save()
            editing.save_table(table)
        return True

    if formset.is_valid() and store(request, form, save):
        # Every button saves, so that turning the page loses nothing.
        if then := request.POST.get("page"):
            number = rows.page_of(table, then).number
            return go(request, f"{url(request, 'edit-table', table.pk)}?page={number}")
        return go(request, f"{url(request, 'table', table.pk)}?page={shown.number}")
    return page(
        request,
        "gm/library/edit.html",
        table=table,
        form=form,
        rows=formset,
        page=shown,
        warnings=warnings,
    )


@require_POST
def copy(request: CampaignRequest, table_id: int) -> HttpResponse:
    with storage.opened(request.user) as library:
        table = library.copy_table(readable(request, Table, table_id))
    return go(request, url(request, "table", table.pk))


@require_POST
def delete(request: CampaignRequest, table_id: int) -> HttpResponse:
    with storage.opened(request.user):
        editing.delete_part(own(request, Table, table_id))
    return go(request, url(request, "tables"))


def as_csv(request: CampaignRequest, table_id: int) -> HttpResponse:
    table = readable(request, Table, table_id)
    return download(export.to_csv(table.value()).encode("utf-8-sig"), table.name, ".csv")


def as_markdown(request: CampaignRequest, table_id: int) -> HttpResponse:
    table = readable(request, Table, table_id)
    note = export.to_markdown(table.value(), file_stem(table.name))
    return download(note.encode(), table.name, ".md")
