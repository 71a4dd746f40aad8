"""Reading the tables and characters that a GM already owns. Nothing here touches the database."""

from rules.importers.coverage import check
from rules.importers.draft import LeftOut, TableDraft
from rules.importers.formats import read_tables
from rules.importers.source import MAX_BYTES, decode

__all__ = ["MAX_BYTES", "LeftOut", "TableDraft", "check", "decode", "read_tables"]
