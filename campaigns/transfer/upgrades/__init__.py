"""An older file is brought to today's format a version at a time, before it is checked.

So a step takes nothing for granted: it passes over what is malformed, for the reader to refuse.
A field or section that is simply new needs no step, since the reader gives it its default.
"""

from campaigns.transfer.upgrades import to_2, to_3
from campaigns.transfer.values import Record

# The first takes version 1.
_STEPS = (to_2.upgrade, to_3.upgrade)


def upgrade(document: Record) -> Record:
    for step in _STEPS[document["version"] - 1 :]:
        step(document)
        document["version"] += 1
    return document
