"""SQLite has one writer at a time, so long work writes a little, and then lets others in."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db import connection

Row = TypeVar("Row")


def paced(rows: Sequence[Row], size: int) -> Iterator[Sequence[Row]]:
    """The rows in batches. Write each in a transaction of its own."""
    for first in range(0, len(rows), size):
        began = time.monotonic()
        yield rows[first : first + size]
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            # Writers do not queue. One that waits tries again after about as long as it has
            # waited so far, and would miss any shorter gap.
            time.sleep(time.monotonic() - began)
