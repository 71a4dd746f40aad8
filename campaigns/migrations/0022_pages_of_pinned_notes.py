"""Each pinned note becomes a pinned page, for those who could read the note."""

from typing import Any

from django.db import migrations

_NOT_IN_TITLES = str.maketrans("[]|", "()-")


def make_pages(apps: Any, schema_editor: Any) -> None:
    Entry, Event, Page = (apps.get_model("campaigns", each) for each in ("Entry", "Event", "Page"))
    notes = Event.objects.filter(pinned=True, entry__standing=True).select_related("entry")
    for note in notes.order_by("id"):
        line = " ".join(note.text.strip().split("\n")[0].translate(_NOT_IN_TITLES).split())
        note.page = Page.objects.create(
            campaign_id=note.entry.campaign_id,
            name=(line if len(line) <= 60 else f"{line[:59]}…") or "A note",
            text=note.text,
            pinned=True,
            audience="everyone" if note.public or note.revealed else "gms",
        )
        note.save(update_fields=["page"])
    # These entries, and the undos of them, name a column that is about to go.
    pinning = Entry.objects.filter(label__in=("pinning the note", "unpinning the note"))
    pinning.update(changes=None)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0021_pages")]
    operations = [migrations.RunPython(make_pages, migrations.RunPython.noop)]
