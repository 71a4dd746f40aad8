"""What every source is cut into."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.importers.source import Line
from rules.importers.tables.draft import LeftOut
from rules.importers.tables.finding.columns import Record


@dataclass(frozen=True, slots=True)
class Block:
    """Rows of cells that stood together, and what their source knows of them."""

    records: Sequence[Record]
    # Lines that may be its title.
    above: Sequence[Line] = ()
    # Lines that belong to it and hold no cells, such as the rule under a header.
    frame: frozenset[int] = frozenset()
    ids: Sequence[str] = ()
    # The first record is a header, whatever its words.
    headed: bool = False
    # It is from a note or a page, where not every table is one to roll on.
    among_prose: bool = False
    # Its source has already put one row on each record, as its roll, its result and any count.
    is_plain: bool = False
    # What its layout says that it is rolled with.
    dice: str = ""
    # Which of a table's several columns of rolls it is.
    column: str = ""
    warnings: Sequence[str] = ()
    left_out: Sequence[LeftOut] = ()

    def laid_out(self, records: Sequence[Record], *warnings: str) -> "Block":
        """The same lines, rearranged."""
        frame = self.frame.union(line for row in self.records for line in row.lines if row.is_wide)
        return replace(self, records=records, frame=frame, warnings=(*self.warnings, *warnings))
