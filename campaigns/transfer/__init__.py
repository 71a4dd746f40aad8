"""A whole campaign as one JSON file, out and in. docs/export-format.md describes the file."""

from campaigns.transfer.exporting import export
from campaigns.transfer.opening import MAX_BYTES, TOO_BIG
from campaigns.transfer.storing import import_campaign

__all__ = ["MAX_BYTES", "TOO_BIG", "export", "import_campaign"]
