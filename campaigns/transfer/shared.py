"""What a campaign plays by that is the server's, and so stays behind.

The file holds a digest of each such row, by which an import can say what is different here.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from django.db.models import Model

from campaigns.models import Campaign
from campaigns.transfer import values
from rules.engine.errors import Refusal
from rules.engine.words import some
from rules.models import EntropyLevel, Gear, Operation, Upkeep

# By the list's name in the file, and then by the row's name.
Digests = dict[str, dict[str, str]]

MEMBER = "shared_library"

_OF_CREWS = {"friction_events": Operation, "upkeep_kinds": Upkeep, "entropy_texts": EntropyLevel}
_LISTS: dict[str, type[Model]] = {**_OF_CREWS, "gear": Gear}
_CALLED = {"friction_events": "Friction Events table", "gear": "gear list"}
_MOST_NAMED = 5


def digests(campaign: Campaign) -> Digests:
    used = [*(_OF_CREWS if campaign.has_crew else ()), *(["gear"] if campaign.has_gear else ())]
    return {
        name: {str(row): _digest(row) for row in _LISTS[name]._default_manager.all()}
        for name in used
    }


def _digest(row: Model) -> str:
    """Defaults are left out, so that a later version's new field changes nothing."""
    held = {
        field.name: value
        for field in row._meta.fields
        if not field.primary_key and (value := field.value_from_object(row)) != field.get_default()
    }
    return hashlib.sha256(json.dumps(held, sort_keys=True).encode()).hexdigest()[:8]


def read(member: Any) -> Digests:
    try:
        there: Digests = values.record(dict.fromkeys(_LISTS, _rows), required=False)(member)
    except Refusal as refusal:
        raise Refusal(f"In “{MEMBER}”: {refusal}") from None
    return there


def _rows(rows: Any) -> dict[str, str]:
    if not isinstance(rows, dict):
        raise Refusal(f"it must be an object, not {values.quoted(rows)}.")
    return {values.text(100)(name): values.text(64)(digest) for name, digest in rows.items()}


def differences(there: Digests, campaign: Campaign) -> Iterator[str]:
    """A sentence for each list that is not what the campaign was played with."""
    for name, here in digests(campaign).items():
        was = there.get(name, here)
        kinds = {
            "Changed": [row for row in was if row in here and here[row] != was[row]],
            "Missing": [row for row in was if row not in here],
            "New": [row for row in here if row not in was],
        }
        if found := [f"{kind}: {some(rows, _MOST_NAMED)}." for kind, rows in kinds.items() if rows]:
            what = _CALLED.get(name, _LISTS[name]._meta.verbose_name_plural)
            yield f"It now plays by this server’s {what}, and not its old one’s. {' '.join(found)}"
