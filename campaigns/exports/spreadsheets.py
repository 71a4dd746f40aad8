"""The history of the checks and a crew's ledger as CSV. Undone entries are left out of both."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime

from campaigns.models import Campaign, Crew, PoolRoll
from campaigns.models.checks import as_thrown
from rules.importers.spreadsheet import as_text

Cells = tuple[str | int | datetime, ...]


def pool_history(campaign: Campaign) -> bytes:
    header = ("Time (UTC)", "Expedition", "Environment", "Rules", "Turn", "Dice", "Faces")
    return _csv((*header, "Matches", "Pool after"), _rolls(campaign))


def _rolls(campaign: Campaign) -> Iterator[Cells]:
    rolls = PoolRoll.objects.filter(expedition__campaign=campaign, entry__standing=True)
    columns = ("entry__at", "expedition__name", "place", "house_rules", "before", "turn", "faces")
    for at, name, place, stored, before, turn, faces, after in rolls.values_list(
        *columns, "pool_after"
    ):
        procedure = as_thrown(stored, before, faces)
        matches = "; ".join(procedure.name(*each[:2]) for each in procedure.read(tuple(faces)))
        # Bare, a spreadsheet would take one face for a number and a few for a date.
        shown = f"[{' '.join(map(str, faces))}]"
        if (sides := procedure.next_die(())) != 6:
            shown = f"d{sides} {shown}"
        level = "" if procedure.level is None else after
        yield _time(at), name, place, procedure.label, turn, len(faces), shown, matches, level


def ledger(crew: Crew) -> bytes:
    changes = ("Friction change", "Entropy change", "Tier change")
    header = ("Time (UTC)", "Score", "Cause", *changes, "Friction", "Entropy", "Tier", "From")
    return _csv(header, _lines(crew))


def _lines(crew: Crew) -> Iterator[Cells]:
    lines, tracks = crew.ledger.filter(entry__standing=True), [0, 0, 0]
    columns = ("entry__at", "cycle", "cause", "source", "friction", "entropy", "tier")
    for at, cycle, cause, source, *changes in lines.values_list(*columns):
        tracks = [track + change for track, change in zip(tracks, changes, strict=True)]
        yield _time(at), cycle, cause, *changes, *tracks, source


def _time(at: datetime) -> datetime:
    """It is written as a spreadsheet reads a time: to the second, and with no zone."""
    return at.replace(microsecond=0, tzinfo=None)


def _csv(header: Cells, rows: Iterable[Cells]) -> bytes:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row]
        for row in (header, *rows)
    )
    # Without the mark, Excel misreads accents.
    return out.getvalue().encode("utf-8-sig")
