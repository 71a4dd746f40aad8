"""What the library's tests share."""

from campaigns.actions.people import gms
from rules.models import LastChange, Row, Table
from tests.cast import Table as Seated
from tests.pasting import as_posted


def stored(owner, name, *texts, **more):
    """A table with a row for each text."""
    table = Table.objects.create(owner=owner, name=name, dice=f"1d{len(texts)}")
    for n, text in enumerate(texts, 1):
        Row.objects.create(table=table, low=n, high=n, text=text, **more)
    return table


def texts(table):
    return [row.text for row in table.rows.all()]


def opened(at, table):
    """What the page that edits a table would send, untouched."""
    context = at.get("edit-table", table).context
    return as_posted(context["rows"]) | {field.name: field.value() for field in context["form"]}


def save(at, table, page=None, **changes):
    changes = {key.replace("_", "-"): value for key, value in changes.items()}
    return at.post("edit-table", table, **(page or opened(at, table)) | changes)


def take_back(at):
    at.do("library-undo", LastChange.objects.get())


def co_gm(cast):
    gms.add_gm(cast.stair.campaign, cast.rival.campaign.owner)
    return Seated(cast.rival.client, cast.stair.campaign)
