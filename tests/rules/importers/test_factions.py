import pytest

from rules.engine.errors import Refusal
from rules.importers.factions import read_factions


@pytest.mark.parametrize(
    "text",
    [
        "Dock Union, 2, -1\nRed Sashes, 3",
        "# Factions\n\n- **Dock Union** (Tier II) −1\n- Red Sashes (III)\n",
        "1. Dock Union; tier: 2; status: –1\r\n2. Red Sashes — T3",
        "Our city\nName\tStatus\tTier\nDock Union\t-1\t2\n\t\t\nRed Sashes\t0\t3",
        "|Faction|Tier|Status|\n|---|---|---|\n| Dock Union | 2 | -1 |\n| Red Sashes | 3 | 0 |",
        '"Name","Tier","Status"\n"Dock Union","2","-1"\n"Red Sashes","3",""',
    ],
)
def test_a_list_reads_the_same_however_it_is_written(text):
    assert read_factions(text) == [("Dock Union", 2, -1, ""), ("Red Sashes", 3, 0, "")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [("A\nB, 7", "Line 2"), ("A, +4", "Line 1"), ("A\n" * 201, "1 to 200")],
    ids=range(3),
)
def test_what_is_out_of_range_is_refused_by_its_line(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_factions(text)


@pytest.mark.parametrize("line", ["Dock Union, Tier 2, +1, {}", "| Dock Union | 2 | +1 | {} |"])
def test_notes_are_kept_as_they_were_written(line):
    notes = "Their status is shaky; they run (most of) the top-tier cranes - for now"
    assert read_factions(line.format(notes)) == [("Dock Union", 2, 1, notes)]
