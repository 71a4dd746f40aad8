"""Reading the tables and characters that a GM already owns. Nothing here touches the database.

A table takes two steps, both in `tables/`. `sources` cuts any text into blocks of cells, and
`finding` finds the tables in a block. `formats` runs both, `draft` checks what they found, and
`linking` settles which table each link means. Whatever a step has to guess goes through
`corrections`, so that the preview can offer the other answers.

Start at `formats.read_tables`. A table passes through these, in order:

    source          bytes to `Line`s of text, within the limits
    sources/        text to `Block`s of cells; its `__init__` says which module reads what
    finding/        a `Block` to `Sketch`es, one for each table in it
    draft           a `Sketch` to a `TableDraft`, with `rolled_with` for its dice and `coverage`
                    for its gaps and overlaps
    linking         each link to its table, with `naming` for those that need a name

What they share reads one small thing each:

    spans           a row's rolls: "01–40", "4 or less"
    markers         what opens a line of a list
    titles          a name and dice: "## Omens (2d6)"
    languages       the words for all of those, in five languages
    markup          plain text out of Markdown and HTML
    json_file       JSON of a shape that cannot be trusted

Tables go out again through `listing` (a page), `export` and `spreadsheet` (a file).

The rest read other things: `party/` a character and items, `world/` sites and pages, `stat_lines`
creatures, `friction_events` a Friction Events table, and so on.
"""

from rules.importers.source import MAX_BYTES, decode
from rules.importers.tables.coverage import check
from rules.importers.tables.draft import LeftOut, TableDraft
from rules.importers.tables.formats import read_tables

__all__ = ["MAX_BYTES", "LeftOut", "TableDraft", "check", "decode", "read_tables"]
