"""An environment that says nothing of its light was always lit."""

from campaigns.transfer.values import Record


def upgrade(document: Record) -> None:
    pass


def _rows(document: Record, name: str) -> list[Record]:
    rows = document.get(name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
