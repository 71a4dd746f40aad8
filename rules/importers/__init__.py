"""Reading the tables and characters that a GM already owns. Nothing here touches the database.

A table takes two steps. `sources` cuts any text into blocks of cells, and `finding` finds the
tables in a block. `formats` runs both, `draft` checks what they found, and `linking` settles which
table each link means. Whatever a step has to guess goes through `corrections`, so that the preview
can offer the other answers.
"""

from rules.importers.coverage import check
from rules.importers.draft import LeftOut, TableDraft
from rules.importers.formats import read_tables
from rules.importers.source import MAX_BYTES, decode

__all__ = ["MAX_BYTES", "LeftOut", "TableDraft", "check", "decode", "read_tables"]
