"""Random tables, and the ways in which books, notes and web pages print them."""

import csv
import html
import io
import textwrap
from itertools import chain, zip_longest
from typing import NamedTuple

from rules.engine.library.tables import outcomes, table_dice

RESULTS = [
    "Rats",
    "Mist",
    "Bones",
    "Silence",
    "Écrevisses",
    "Öl",
    "A lame mule",
    "An old well, dry",
    "Nothing stirs",
    "The Pale Lady",
    "Salt & iron",
    "Smoke; then fire",
    "A “holy” relic",
    "Ogre (asleep)",
    "A half-eaten pie",
    "Rain: no fires",
    "A pedlar who has lost the road and will pay to be shown it",
    "Wolves. They follow at a distance.",
    "A shrine to the Drowned King, with fresh offerings",
    "Someone whistles, far below!",
]
# Each can be taken for a roll when a line breaks before its number, or another column follows.
NUMBERED_RESULTS = [
    "2d6 goblins",
    "1d4+1 bats",
    "3 black dogs",
    "12 pilgrims",
    "A 10-foot pit",
    "Lose 1 ration",
    "Room 4",
    "A toll of 5 gp for each traveller",
    "A ghoul, with a 2-in-6 chance of sleeping",
    "Fog that lifts in 1-4 turns",
    "A chest with 2 locks and 3 Black Seals",
    "Level 2 Wizard",
]


class Table(NamedTuple):
    dice: str
    rows: list[tuple[int, int, str]]


def random_table(random, results):
    dice = random.choice(
        ["1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "2d6", "3d6", "1d100", "d66"]
    )
    totals = outcomes(table_dice(dice))
    count = random.choice([len(totals), random.randint(4, min(len(totals), 12))])
    starts = sorted([0, *random.sample(range(1, len(totals)), min(count, 36) - 1)])
    ends = zip(starts, [*starts[1:], len(totals)], strict=True)
    return Table(dice, [(totals[a], totals[b - 1], random.choice(results)) for a, b in ends])


def _printed(table, random):
    """The dice and the rows, in one language's way."""
    ways = [("d", "-"), ("d", "–"), ("D", " – "), ("d", " to ")]
    ways += [("W", " bis "), ("D", " à "), ("d", " a "), ("d", " al ")]
    letter, dash = random.choice(ways)

    def number(n):
        return f"{n % 100:02}" if table.dice == "1d100" else str(n)

    rows = [
        [number(low) + (f"{dash}{number(high)}" if high > low else ""), text]
        for low, high, text in table.rows
    ]
    return table.dice.removeprefix(random.choice(["1", ""])).replace("d", letter), rows


def _side_by_side(rows, parts):
    size = -(-len(rows) // parts)
    columns = [rows[n : n + size] for n in range(0, len(rows), size)]
    return [[*chain(*each)] for each in zip_longest(*columns, fillvalue=["", ""])]


# Each of these gives rows of cells, of which the first is the header.


def plain(dice, rows, random):
    return [[dice, "Omen"], *rows]


def roll_last(dice, rows, random):
    return [row[::-1] for row in plain(dice, rows, random)]


def folded(dice, rows, random):
    body = _side_by_side(rows, random.randint(2, 3))
    return [[dice, "Omen"] * (len(body[0]) // 2), *body]


def folded_under_a_title(dice, rows, random):
    body = _side_by_side(rows, random.randint(2, 3))
    return [[f"Omens ({dice})", *[""] * (len(body[0]) - 1)], *body]


def folded_across(dice, rows, random):
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=["", ""])
    return [[dice, "Omen"] * 2, *(left + right for left, right in pairs)]


def sideways(dice, rows, random):
    size = random.choice([6, 10, 12])
    bands = (plain(dice, rows[n : n + size], random) for n in range(0, len(rows), size))
    return [list(line) for band in bands for line in zip(*band, strict=True)]


def over_two_pages(dice, rows, random):
    at = random.randint(1, len(rows) - 1)
    return plain(dice, rows[:at], random) + plain(dice, rows[at:], random)


def markdown(grid):
    head, *body = (f"| {' | '.join(row)} |" for row in grid)
    return "\n".join([head, "|---" * len(grid[0]) + "|", *body])


def spreadsheet(grid, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(grid)
    return out.getvalue()


def web_page(grid):
    rows = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in grid)
    return "<table>\n" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


def pdf(grid):
    return "\n".join(" ".join(filter(None, row)) for row in grid)


# Each of these gives text.


def one_line(dice, rows, random):
    shape, gap = random.choice([("{}: {}", ", "), ("({}) {}", " "), ("{}. {}", "; ")])
    return f"Omens ({dice}): " + gap.join(shape.format(*row) for row in rows)


def wrapped(dice, rows, random):
    width, mark = random.randint(22, 50), random.choice(["", ".", "\t"])
    lines = (textwrap.fill(text, width, break_on_hyphens=False) for _, text in rows)
    body = (f"{roll}{mark} {text}" for (roll, _), text in zip(rows, lines, strict=True))
    return "\n".join([f"{dice} Omens", *body])


def cell_on_each_line(dice, rows, random):
    return "\n".join(cell for row in plain(dice, rows, random) for cell in row)


def _in(source, layout):
    return lambda *printed: source(layout(*printed))


SOURCES = {
    "Markdown": markdown,
    "CSV": spreadsheet,
    "semicolons": lambda grid: spreadsheet(grid, ";"),
    "tabs": lambda grid: spreadsheet(grid, "\t"),
    "HTML": web_page,
}
_IN_PDF = (plain, roll_last, folded, folded_under_a_title, folded_across, over_two_pages)
LAYOUTS = {
    f"{layout.__name__} in {name}": _in(source, layout)
    for name, source in SOURCES.items()
    for layout in (*_IN_PDF, sideways)
}
LAYOUTS |= {f"{layout.__name__} in a PDF": _in(pdf, layout) for layout in _IN_PDF}
LAYOUTS |= {layout.__name__: layout for layout in (one_line, wrapped, cell_on_each_line)}


def written(table, layout, random):
    return LAYOUTS[layout](*_printed(table, random), random)
