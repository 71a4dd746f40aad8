import html
import re
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.actions import notes
from campaigns.actions.crew import clocks, downtime
from campaigns.actions.expedition import checks, expeditions
from campaigns.actions.party import characters, items, timers
from campaigns.exports import recap
from campaigns.models import Item
from tests.campaigns.helpers import action, grind, run_score, set_number, start_score

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def text(table, version="players", **query):
    response = table.get("recap-file", version=version, **query)
    assert response["Content-Type"] == "text/markdown; charset=utf-8"
    return response.text


def bullets(table, **query):
    return re.findall(r"^- (.*)", text(table, **query), re.MULTILINE)


def note_at(table, words, at):
    table.act(notes.write, words, public=True)
    latest = table.campaign.entries.latest("id")
    table.campaign.entries.filter(pk=latest.pk).update(at=datetime.fromisoformat(at))


def test_quiet_turns_fold_and_what_was_undone_or_only_bookkeeping_is_left_out(cast):
    table, bram = cast.stair, cast.stair.character("Bram").pk
    opening = len(bullets(table))
    table.turn("2 3 4")
    set_number(table, "Tam", "coins", 5)
    table.act(items.mark, table.item("Tam", "Spear").pk, "in_hand", True)
    table.act(timers.start, "Ward", 99_999)
    table.turn("2 3 4 5")
    table.turn("1 1 3 4 5")
    table.turn("6 6 2")
    table.undo()
    table.act(checks.correct, pool=2)
    grind(table, "Wren")
    table.act(characters.edit, bram, notes="Owes Tam")
    table.act(characters.edit, bram, status="retired")
    table.turn()
    table.undo()
    assert bullets(table, version="gm")[opening:] == [
        "*3 quiet turns.*",
        "**Turn 4.** Wren loses 2 Guard: 4 → 2.",
        "Bram retires.",
    ]


def test_finds_and_losses_are_told_but_not_a_starting_kit_or_repacking(cast):
    table = cast.stair
    opening = len(bullets(table))
    table.act(characters.create, name="Pike", kit=True)
    pike, spear = table.character("Pike").pk, table.item("Tam", "Spear").pk
    table.act(items.add, pike, [Item(name="Opal", size=0)])
    table.act(items.spend, table.item("Tam", "Rations").pk)
    table.act(items.mark, spear, "in_hand", True)
    table.do("drop", table.item("Wren", "Staff"))
    table.act(characters.edit, pike, name="Old Pike", status="retired")
    assert bullets(table)[opening:] == [
        "Pike joins.",
        "Pike gains Opal.",
        "On the ground: Wren’s Staff.",
        "Old Pike retires.",
    ]


@pytest.mark.parametrize("version", ["gm", "players"])
def test_a_secret_that_is_revealed_later_is_told_once(cast, version):
    table = cast.stair
    table.act(notes.write, "The idol is a fake.")
    [note] = table.events()
    table.turn("2 3 4")
    table.do("reveal", note)
    assert text(table, version).count("The idol is a fake.") == 1


def test_the_players_version_holds_a_secret_only_once_it_is_revealed(cast):
    table = cast.stair
    table.act(notes.write, "The idol is a fake.")
    table.turn("6 6 2")
    [encounter] = table.events()
    table.turn("5 5 2")
    gm, players = text(table, "gm"), text(table)
    for secret in ("The idol is a fake.", recap.escape(encounter.text), "now waiting"):
        assert secret in gm
        assert secret not in players
    assert "**Turn 1.** An encounter!" in players
    assert "The idol is a fake. *(secret)*" in gm
    table.do("reveal", encounter)
    assert text(table).count(recap.escape(encounter.text)) == 1
    assert "Dungeon encounters" not in text(table)


def test_a_crews_recap_keeps_the_friction_event_and_private_clocks_from_players(cast):
    table = cast.haul
    run_score(table)
    table.do("reduce", **action(table, faces="4 2 1"))
    table.act(clocks.tick, table.campaign.clocks.get(private=True).pk, 1)
    table.act(downtime.end)
    start_score(table, "Dry dock")
    gm, players = text(table, "gm"), text(table)
    assert "Okonkwo sees to Maintenance or Repair: Friction 3 → 1." in players
    for secret in ("creditors", recap.escape(table.crew.roll.text)):
        assert secret in gm
        assert secret not in players


def test_an_expeditions_recap_holds_that_expedition_alone(cast):
    table, first = cast.stair, cast.stair.expedition
    table.act(notes.write, "Wet boots.", public=True)
    table.do("end")
    assert f"{table.url('recap')}?expedition={first.pk}" in table.text("expedition")
    table.act(expeditions.begin, "Again", None)
    assert bullets(table) == ["The expedition begins: Again."]
    assert "Wet boots." in bullets(table, expedition=first.pk)
    theirs = table.get("recap", expedition=cast.rival.expedition.pk)
    assert (theirs.context["text"], list(theirs.context["form"].errors)) == ("", ["expedition"])


@pytest.mark.parametrize(
    "where", [{"zone": "America/Chicago", "offset": 0}, {"zone": "../No/Such", "offset": -360}]
)
def test_dates_are_the_gms_own_and_a_night_past_midnight_is_one_sitting(cast, where):
    table = cast.haul
    note_at(table, "Thursday.", "2025-01-10T05:59+00:00")
    note_at(table, "Friday evening.", "2025-01-11T02:00+00:00")
    note_at(table, "Past midnight.", "2025-01-11T06:00+00:00")
    assert bullets(table, first="2025-01-10", last="2025-01-10", **where) == ["Friday evening."]
    assert text(table, first="2025-01-10", last="2025-01-11", **where) == (
        "# The Long Haul: 10 January 2025 to 11 January 2025\n\n"
        "## Friday 10 January 2025\n\n- Friday evening.\n- Past midnight.\n"
    )


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"first": "2025-02-02", "last": "2025-02-01"}, "ends before it starts"),
        ({"first": "02/03/2025"}, "valid date"),
        ({"last": "9999-12-31"}, "less than or equal"),
        ({"version": "all"}, "valid choice"),
    ],
)
def test_a_bad_choice_gets_its_reason(cast, query, cause):
    assert cause in cast.stair.text("recap", **query)
    assert cause in cast.stair.get("recap-file", **query).text


def test_an_empty_range_says_so(cast):
    assert text(cast.stair, last="1999-01-01").endswith("1 January 1999\n\nNothing happened.\n")


def test_what_people_wrote_stays_text_and_pings_nobody(cast):
    table = cast.haul
    table.act(characters.create, name="</textarea><script>alert(1)</script>")
    table.act(notes.write, "@everyone [run](http://x.test)\n\n# 2*3*4\n1. `a`\n===", public=True)
    drawn = MARKDOWN.render(text(table))
    assert set(re.findall(r"<(\w+)", drawn)) == {"h1", "h2", "ul", "li", "br"}
    assert "@everyone" not in drawn
    assert "<script>alert" not in table.text("recap")


@given(st.text("\\`*_[]()<>!|~#&;-+=.:1a @\t", min_size=1).filter(str.strip))
def test_any_text_escaped_reads_as_it_was_typed(typed):
    escaped = recap.escape(typed)
    drawn = MARKDOWN.render(f"- {escaped}  \n  {escaped}").replace("\u200b", "")
    shown = html.escape(" ".join(typed.split()))
    assert drawn == f"<ul>\n<li>{shown}<br />\n{shown}</li>\n</ul>\n"
