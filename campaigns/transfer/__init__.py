"""A whole campaign as one JSON file, out and in. docs/export-format.md describes the file."""

from campaigns.transfer.exporting import export
from campaigns.transfer.files import download, upload
from campaigns.transfer.handover import take_along
from campaigns.transfer.unpacking import MAX_BYTES, TOO_BIG

__all__ = ["MAX_BYTES", "TOO_BIG", "download", "export", "take_along", "upload"]
