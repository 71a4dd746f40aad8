"""A file that is wrong gets a message that names the cause, and writes nothing."""

import json
from random import Random

import pytest

from campaigns import transfer
from rules.engine.errors import Refusal
from tests.campaigns.exports.files import (
    V1,
    as_far_as,
    imported,
    open_every_page,
    refusal,
    version_1,
)
from tests.campaigns.helpers import import_campaign
from tests.campaigns.world import taken_back
from tests.cast import Table

FOUNDRY = '{"name": "Fog", "formula": "1d2", "results": [{"range": [1, 2], "text": "a\tb"}]}'

OTHER_FILES = {
    "a table, not a campaign": FOUNDRY.encode(),
    "a table, not": f"{FOUNDRY}\n{FOUNDRY}".encode(),
    "If it holds a table": b"d6,Result\n1-3,Rats\n4-6,Bats\n",
    "a character, not a campaign": b'{"name": "Pell", "hp": 3, "strength": 9, "items": []}',
    "version 99, and this server reads up to version": b'{"format": "grindstone-campaign",'
    b' "version": 99, "chapters": []}',
    "“version” must be": b'{"format": "grindstone-campaign", "version": "1"}',
    "not a Grindstone campaign": b'{"a": 1}',
    "grindstone restore": b"SQLite format 3\0\x10\xff",
    "not UTF-8": '{"format": "é"}'.encode("utf-16"),
    "empty": b" \n",
    "line 2, column 1": b'{"a": 1,\n]}',
    "deeper": b'{"a": ' + b"[" * 100_000,
    "more lists": b'{"a": [' + b"[]," * 3_000_000,
    "thousands of digits": b'{"a": ' + b"9" * 5000 + b"}",
}


@pytest.mark.parametrize("cause", OTHER_FILES)
def test_another_kind_of_file_is_named_for_what_it_is(cast, cause):
    assert cause in refusal(cast.client, OTHER_FILES[cause])


def test_a_file_cut_short_anywhere_says_so():
    whole = V1.read_bytes().rstrip()
    for end in [*range(1, len(whole), 97), whole.index("’".encode()) + 1, len(whole) - 1]:
        with pytest.raises(Refusal, match="cut short"):
            import_campaign(whole[:end], None)


def test_two_files_joined_together_are_refused(cast):
    assert "more follows" in refusal(cast.client, V1.read_bytes() * 2)


def test_a_file_past_the_limit_is_refused_unread(cast):
    assert "larger than 150 MB" in refusal(cast.client, b"\xff" * (transfer.MAX_BYTES + 1))


def test_a_file_saved_by_another_editor_reads_the_same(cast):
    text = json.dumps(version_1(), indent=4, sort_keys=True).replace("\n", "\r\n")
    again = imported(cast.client, text.encode("utf-8-sig")).get("export").json()
    assert as_far_as(version_1(), again) == version_1()


def holder(file, path):
    """The list or object that the path's last step is taken in."""
    for step in path[:-1]:
        file = file[step]
    return file


EDITS = [
    ("items 1 offset", 0, "In “items”: Plate armor and Warhammer would share a slot"),
    ("items 0 container", 1, "cannot be in two places"),
    ("items 0 character", 999, "row 1 (“Plate armor”): in “character”, 999 is not the id of any"),
    ("items 0 is_ration", True, "A ration must be a consumable"),
    ("items 0 size", 21, "less than or equal to 20"),
    ("items 0 kind", "weapon", "not a valid choice"),
    ("items 1 id", 1, "row 2: the id 1 is used twice"),
    ("items 0 notes", "x" * 2001, "2,000 is the most"),
    ("characters 0 archived", True, "nobody to hold it"),
    ("characters 0 guard", "6", "in “guard”, it must be a whole number, not “6”"),
    ("characters 0 guard", True, "whole number, not true"),
    ("characters 0 guard_dice", "1d9999", "guard_dice"),
    ("characters 0 name", "Br\0am", "U+0000"),
    ("characters 0 conditions", ["\ud800"], "U+D800"),
    ("characters 0 ratings", [1], "must list 12, not 1"),
    ("characters 0 plan", {"ration": 999, "action": "", "other": ""}, "999 is not the id"),
    ("characters 0 plan", {"ration": None, "action": "repair:x", "other": ""}, "breather action"),
    ("characters 0 plan", {"ration": None}, "“action” is missing"),
    ("characters 0 campaign", 1, "“campaign” is not part of the format"),
    ("tables 0 owner", 1, "“owner” is not part of the format"),
    ("tables 0 dice", "banana", "row 1"),
    ("table_rows 0 high", -5, "cannot run from 1 down to -5"),
    ("spoors 0 rows", [{"text": "Rats"}], "“low” is missing"),
    ("timers 0 left", 10**6, "cannot have 1,000,000 left"),
    ("expeditions 0 turn", 2**31, "from 0 to 1,000,000,000"),
    ("pool_rolls 0 faces", [7], "from 1 to 6, not 7"),
    ("pool_rolls 0 house_rules", {}, "“draft” is missing"),
    ("friction_rolls 0 faces", [6] * 40, "not 40"),
    ("crews 0 friction", 99, "Friction is 99, but its ledger adds up to"),
    ("crews 0 remainder", 99, "99 is left over"),
    ("crews 0 archived", True, "the crew in play is archived"),
    ("entries 0 at", "2025-01-01T10:00", "must be a time like"),
    ("campaign house_rules", {"draft": "jewelsea"}, "“draft” is not part"),
    ("campaign house_rules", {"burn_per_entropy": 0}, "greater than or equal to 1"),
    ("campaign save_names", ["STR"], "must list 3"),
    ("campaign", None, "In “campaign”: it must be an object, not null"),
    ("events", {}, "must be a list"),
    ("seats", [], "At the top of the file: “seats” is not part"),
]


def test_an_edit_that_breaks_the_rules_is_refused_with_its_place_and_cause(cast):
    for where, value, cause in EDITS:
        file, path = version_1(), [int(n) if n.isdigit() else n for n in where.split()]
        holder(file, path)[path[-1]] = value
        assert cause in refusal(cast.client, file)


def test_an_id_never_reaches_another_gms_row(cast):
    file, theirs = version_1(), cast.rival.character("Bram").pk
    assert theirs > len(file["characters"])
    file["events"][0]["character"] = theirs
    assert "not the id of any of this file’s “characters”" in refusal(cast.client, file)


def test_a_campaign_needs_some_rules(cast):
    file = version_1() | {"expedition_rules": None, "crew_rules": None}
    assert "or both" in refusal(cast.client, file)


@pytest.mark.parametrize(
    ("section", "most"),
    [("characters", 100), ("timers", 50), ("tables", 1000), ("table_rows", 2000)],
)
def test_a_file_cannot_bring_more_than_play_allows(cast, section, most):
    file = version_1()
    first = file[section][0]
    file[section] += [first | ({"id": 500 + n} if "id" in first else {}) for n in range(most)]
    assert f"{most:,}" in refusal(cast.client, file)


def paths(value, path=()):
    """To every kind of value in the file, by way of the first and last row of each list."""
    if isinstance(value, dict):
        steps = list(value)
    else:
        steps = sorted({0, len(value) - 1}) if isinstance(value, list) and value else []
    for step in steps:
        yield (*path, step)
        yield from paths(value[step], (*path, step))


ODD = [None, True, False, 0, 1, 2, -1, 20, 999, 30_000, 10**9, 10**30, 1.5, "", " ", "x", "1d6"]
ODD += ["\0", "\udc00", "é" * 5000, [], [[]], [0], {}, {"a": 1}, "9999-12-31T23:59:59-23:00"]


def try_edit(cast, path, value):
    """Whether it imported. If so, no page may fail, and nor may the next turn."""
    file = version_1()
    holder(file, path)[path[-1]] = value
    with taken_back():
        try:
            campaign = import_campaign(json.dumps(file).encode(), cast.user)
        except Refusal as refused:
            str(refused).encode()
            return False
        table = Table(cast.client, campaign)
        open_every_page(table)
        assert table.post("turn", step="turn").status_code in (303, 409)
        return True


def test_whatever_is_edited_a_file_is_refused_or_can_be_played(cast):
    random, every = Random(1), list(paths(version_1()))
    outcomes = [try_edit(cast, random.choice(every), random.choice(ODD)) for _ in range(100)]
    assert set(outcomes) == {True, False}
