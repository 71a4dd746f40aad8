"""What the actions that edit a row have in common."""

from typing import Any

from django.db.models import Model

from rules.engine import merging
from rules.engine.errors import Refusal


def fitted(row: Model, name: str, value: Any) -> Any:
    """The value to store. Text keeps what someone else has written there in the meantime."""
    value = merging.applied(value, getattr(row, name))
    longest = getattr(row._meta.get_field(name), "max_length", None)
    if longest and isinstance(value, str) and len(value) > longest:
        raise Refusal(
            f"Someone else has edited this too, and together it would pass {longest:,} "
            "characters. Shorten it, and save again."
        )
    return value
