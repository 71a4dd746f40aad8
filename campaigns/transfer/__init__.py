"""A whole campaign as one JSON file, out and in. docs/export-format.md describes the file."""

from campaigns.transfer.exporting import export
from campaigns.transfer.importing import import_campaign
from campaigns.transfer.opening import MAX_BYTES, TOO_BIG

__all__ = ["MAX_BYTES", "TOO_BIG", "export", "import_campaign"]
