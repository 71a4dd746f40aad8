"""HTML: a saved page, or a table that was copied from one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from bs4 import BeautifulSoup, ParserRejectedMarkup
from bs4.element import NavigableString, PageElement, Tag

from rules.engine.errors import Refusal
from rules.engine.words import excerpt
from rules.importers.source import Line, one_line
from rules.importers.tables import draft, titles
from rules.importers.tables.corrections import Reading
from rules.importers.tables.draft import LeftOut, Sketch
from rules.importers.tables.finding import columns, sideways, tables
from rules.importers.tables.finding.block import Block
from rules.importers.tables.finding.columns import MAX_COLUMNS, Record

_OPENING = re.compile(r"\s*+<(?:!doctype|!--|\?xml|[a-z][a-z\d]*+[\s>/])", re.IGNORECASE)
_ROWS = re.compile(r"<(?:tr|li)[\s>]", re.IGNORECASE)
_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
_MOST_TAGS = 100_000

_UNSEEN = {"script", "style", "head", "template", "nav", "noscript", "svg"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption", "figcaption", "summary"}
_BREAKS = {"p", "div", "br", "section", "article", "blockquote", "dd", "dt", "hr", *_HEADINGS}


def is_html(text: str) -> bool:
    return bool(_ROWS.search(text) and (_OPENING.match(text) or _TABLE.search(text)))


def read(text: str, reading: Reading) -> Iterator[Sketch]:
    page = _Page()
    for event, node in _walk(_parsed(text)):
        page.see(event, node)
    page.end_line()
    for block in page.blocks:
        found = list(tables.find(block, reading))
        page.prose += _unused_titles(block, found)
        yield from found
    yield Sketch(left_out=[LeftOut(n, excerpt(line, 200), draft.NO_PART) for n, line in page.prose])


def _unused_titles(block: Block, found: Sequence[Sketch]) -> list[Line]:
    """A whole page may be one line, so its numbers cannot tell what was used."""
    has_cells = any(row.is_wide for row in block.records)
    own = takewhile(lambda row: has_cells and not row.is_wide, block.records)
    names = {"", *(sketch.name for sketch in found)}
    lines = [*block.above, *(row.line for row in own)]
    return [line for line in lines if titles.choose([line]).name not in names]


def _parsed(text: str) -> BeautifulSoup:
    if text.count("<") > 2 * _MOST_TAGS:
        raise Refusal(f"A page can have {_MOST_TAGS:,} tags at most. Copy just its table.")
    try:
        return BeautifulSoup(text, "html.parser")
    except ParserRejectedMarkup:
        raise Refusal("This HTML cannot be read. Copy the table from its page instead.") from None


def _walk(root: Tag) -> Iterator[tuple[str, PageElement]]:
    """Each tag as it opens and closes. Cells that are never closed nest too deep to recurse."""
    stack: list[tuple[str, PageElement]] = [("open", root)]
    while stack:
        event, node = stack.pop()
        if isinstance(node, Tag) and (node.name in _UNSEEN or node.has_attr("hidden")):
            continue
        yield event, node
        if event == "open" and isinstance(node, Tag):
            stack += [("close", node), *(("open", child) for child in reversed(node.contents))]


def _number(tag: Tag, attribute: str, most: int) -> int:
    written = str(tag.get(attribute, "")).strip()
    return min(max(int(written), 1), most) if re.fullmatch(r"[0-9]{1,6}", written) else 1


@dataclass
class _Cell:
    across: int = 1
    down: int = 1
    parts: list[str] = field(default_factory=list)


@dataclass
class _Table:
    tag: Tag
    above: list[Line]
    rows: list[tuple[int, list[_Cell]]] = field(default_factory=list)
    headed: bool = False

    def records(self) -> Iterator[Record]:
        """A cell that spans rows stands in each of them, as does one that spans rolls above it."""
        carried: dict[int, tuple[str, int]] = {}
        rolls = Record(range(0), [])
        for index, (line, cells) in enumerate(self.rows):
            texts = {n: text for n, (text, until) in carried.items() if index < until}
            column = 0
            for cell in cells[: MAX_COLUMNS + 1]:
                while column in texts:
                    column += 1
                texts[column] = one_line("".join(cell.parts))
                carried[column] = texts[column], index + cell.down
                spanned = range(column + 1, column + cell.across)
                texts |= {n: texts[column] for n in spanned if rolls.roll(n) and cells[1:]}
                column += cell.across
            if any(texts.values()):
                row = [texts.get(n, "") for n in range(max(texts) + 1)]
                record = columns.record(range(line, line + 1), row)
                rolls = record if sideways.is_rolls(record) else rolls
                yield record


@dataclass
class _Page:
    blocks: list[Block] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    open: list[_Table] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    line: int = 1
    # How many lines of prose stood before the last table.
    passed: int = 0

    def see(self, event: str, node: PageElement) -> None:
        if type(node) is NavigableString:
            self._write(str(node))
        elif isinstance(node, Tag) and event == "open":
            self._open(node)
        elif isinstance(node, Tag) and self.open and node is self.open[-1].tag:
            self._close(self.open.pop())
        elif isinstance(node, Tag) and node.name in _BREAKS:
            self._break("# " if node.name in _HEADINGS else "")

    def end_line(self, mark: str = "") -> None:
        if text := one_line("".join(self.words)):
            lines = self.open[-1].above if self.open else self.prose
            lines.append(Line(self.line, mark + text))
        self.words = []

    def _cell(self) -> _Cell | None:
        rows = self.open[-1].rows if self.open else []
        return rows[-1][1][-1] if rows and rows[-1][1] else None

    def _write(self, text: str) -> None:
        (cell.parts if (cell := self._cell()) else self.words).append(text)

    def _break(self, mark: str = "") -> None:
        self._write(" ")
        self.end_line(mark)

    def _open(self, tag: Tag) -> None:
        in_table = bool(self.open) and self.open[-1].tag.name not in ("ol", "ul")
        if tag.name in _BREAKS or tag.name in ("table", "tr", "ol", "ul", "li"):
            self._break()
        self.line = tag.sourceline or self.line
        if tag.name == "table" or (tag.name in ("ol", "ul") and not self.open):
            self.open.append(_Table(tag, self._titles()))
        elif tag.name == "tr":
            if not self.open:
                self.open.append(_Table(tag.parent or tag, self._titles()))
            self.open[-1].rows.append((self.line, []))
        elif tag.name in ("td", "th") and in_table and self.open[-1].rows:
            table = self.open[-1]
            table.headed |= tag.name == "th" and len(table.rows) == 1
            spans = _number(tag, "colspan", MAX_COLUMNS), _number(tag, "rowspan", draft.MAX_ROWS)
            table.rows[-1][1].append(_Cell(*spans))
        elif tag.name == "li" and self.open and not in_table and self._is_own(tag):
            self.open[-1].rows.append((self.line, [_Cell()]))

    def _is_own(self, item: Tag) -> bool:
        """An item of a list within an item is part of that item's text."""
        return item.find_parent(["ol", "ul"]) is self.open[-1].tag

    def _titles(self) -> list[Line]:
        """The last heading and the line just over the table, which are then no longer left out."""
        above = self.prose[self.passed :]
        found = tables.title_lines(above)
        self.prose[self.passed :] = [line for line in above if line not in found]
        self.passed = len(self.prose)
        return found

    def _close(self, table: _Table) -> None:
        self.words = []
        records = list(table.records())
        is_list = table.tag.name in ("ol", "ul")
        if self.blocks and not table.above and _number(table.tag, "start", draft.MAX_ROWS) > 1:
            last = self.blocks.pop()
            self.blocks.append(replace(last, records=[*last.records, *records]))
        elif len(records) > is_list:
            block = Block(records, table.above, headed=table.headed, among_prose=True)
            self.blocks.append(block)
        else:
            self.prose += [*table.above, *(row.line for row in records)]
