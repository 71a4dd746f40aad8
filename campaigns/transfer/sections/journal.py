"""The journal."""

from campaigns import models
from campaigns.transfer.sections.base import Section

ENTRIES = Section(
    "entries",
    models.Entry,
    "id at author by_gm kind label standing expedition turn",
    # These name the server's rows, so undo and "Change" stop at an import.
    left_out="campaign changes replay key",
)
EVENTS = Section(
    "events",
    models.Event,
    "entry kind text detail tone public cover revealed routine character item",
    left_out="id key",
)
HISTORY = (EVENTS,)
