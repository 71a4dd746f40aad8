from rules.engine.library.tables import Row
from rules.importers import check


def spanning(*spans):
    return [Row(low, high, "Fog") for low, high in spans]


def test_totals_that_the_dice_cannot_show_are_no_gap():
    assert check("d66", spanning((11, 26), (31, 66))) == []


def test_gaps_overlaps_and_rows_out_of_reach_are_each_named():
    assert check("2d6", spanning((1, 3), (3, 5), (8, 11), (14, 14))) == [
        "There is a gap: no row covers 6-7 and 12.",
        "Rows overlap at 3. A roll there gives each of them.",
        "Out of range for 2d6, wholly or in part: 1-3 and 14.",
    ]


def test_a_great_many_gaps_make_one_short_warning():
    [warning] = check("d100", spanning(*((n, n) for n in range(1, 100, 2))))
    assert warning.endswith("18, 20 and 40 more.")
