"""Writing a ruleset, playing by it, and reading how it played."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import transfer
from campaigns.models import OwnRuleset, PoolRoll
from rules.models import Ruleset, Table
from tests.campaigns.helpers import (
    change,
    grind,
    import_campaign,
    set_house_rules,
    state,
    switch_to,
)


@pytest.fixture
def table(cast):
    return cast.stair


def editor(table, **chosen):
    return table.get("rules", **chosen).context


def test_the_odds_follow_each_choice_and_nothing_changes_until_it_is_played(table):
    before = state(table)
    shown = editor(table, respite_matches="False", extras="none", most_dice=12, base=1)
    assert shown["form"].changes == ["most_dice", "respite_matches", "extras"]
    assert shown["headlines"][0] == ("An encounter every", "10.5 turns", "9.0 turns")
    assert (shown["form"].ruleset.pool.name, state(table)) == ("Third draft", before)


def test_an_admins_ruleset_can_be_compared(table):
    gentle = Ruleset.objects.create(name="Gentle", draft="classic", check_every=6)
    assert editor(table, against=f"shared{gentle.pk}")["headlines"][0][1] == "36.0 turns"


@pytest.mark.parametrize(
    ("chosen", "fault"),
    [
        ({"face5": "nothing", "face6": "grind"}, "No monsters can ever come."),
        ({"most_dice": 2, "match": 3}, "No monsters can ever come."),
        ({"reset_on": "never"}, "The pool sticks at its cap: it is there in 100% of turns."),
        ({"face2": "table", "table2": "Dooms"}, "You have no table called Dooms."),
    ],
)
def test_a_broken_ruleset_says_so(table, chosen, fault):
    assert (editor(table)["faults"], fault in editor(table, **chosen)["faults"]) == ([], True)


def test_a_switch_of_rules_in_mid_play_is_one_undo_and_old_turns_can_still_be_changed(table):
    table.turn("2 2 3")
    before = state(table)
    table.do("play-by", die=8, face7="spoor", face8="grind")
    change(table, victim=table.character("Wren").pk)
    table.undo(), table.undo()
    assert state(table) == before


def test_typed_dice_and_change_follow_the_ruleset_and_each_face_is_an_event(cast, table):
    table.do("play-by", die=8, face7="grind", face8="nothing", dice_per_step=2)
    table.refused("A d8 shows from 1 to 8, not 9", "turn", step="turn", faces="2279")
    table.turn("2277")
    assert [each.key for each in table.events()] == ["1/grind/0/", "1/grind/1/"]
    change(table, 1, victim=table.character("Tam").pk)
    assert table.told()[1].startswith("Tam loses")
    assert "adds two d8" in cast.isolde.text("rules")


def test_two_spoor_faces_bring_a_sign_and_its_monsters_in_one_roll(table):
    table.do("play-by", face4="spoor", dice_per_step=2)
    table.turn("4455")
    assert [each.code for each in table.events()] == ["spoor", "encounter"]


def test_a_face_rolls_on_a_table_that_players_are_not_told_of(cast, table):
    dooms = Table.objects.create(name="XDOOMS", dice="1d2", owner=cast.user)
    dooms.rows.create(low=1, high=2, text="XBELL")
    table.do("play-by", face2="table", table2="xdooms", switches="XALARM")
    table.turn("223")
    assert table.told() == ["XBELL."]
    seen = "".join(map(cast.isolde.text, ("home", "rules", "journal"))).upper()
    assert [word for word in ("XDOOMS", "XBELL", "XALARM") if word in seen] == []


def test_exhaustion_on_a_face_asks_for_a_breather(table):
    table.do("play-by", face2="exhaustion")
    table.turn("223"), table.turn("234")
    assert len(table.character("Bram").conditions) == 1


def test_a_step_that_does_not_roll_is_left_out_of_the_way_home(table):
    table.do("play-by", steps="watch")
    table.refused("no die is rolled in a dungeon turn", "turn", step="turn", faces="223")
    table.do("distance", turns=5, heading=-1)
    table.turn()
    assert (PoolRoll.objects.count(), table.get("expedition").context["way"].figures.clear) == (
        0,
        1,
    )


def test_base_friction_adds_switches_and_the_environment_and_stops_short_of_the_cap(table):
    chosen = {"switches": "Alarm raised: +2; Noise", "environments": "dungeon +1", "heavy_dice": 0}
    table.do("play-by", most_dice=6, **chosen)

    def base():
        return table.get("expedition").context["now"].outlook.base.dice

    assert base() == 2
    table.do("switch", name="Alarm raised", on="on")
    table.turn("11234")
    assert (base(), table.expedition.pool) == (4, 4)
    table.do("switch", name="Noise", on="on")
    table.do("pool", pool=1)
    table.do("switch", name="Noise", on="on")
    assert base() == 5


def test_a_grind_can_take_dice_of_guard_from_everyone_or_give_one_a_condition(table):
    table.do("play-by", grind_strikes="everyone", grind_takes="d2 + 2")
    table.turn("223")
    assert len({each.values["lost"] for each in table.events()}) == 1 < len(table.events())
    table.do("play-by", grind_strikes="one", grind="condition")
    table.turn("223")
    assert [each.code for each in table.events()] == ["grind.condition"]


def test_saving_a_ruleset_leaves_the_campaign_as_it_plays(table):
    table.do("play-by", most_dice=9)
    table.do("keep-rules", most_dice=5)
    assert (table.campaign.rules.pool.most_dice, OwnRuleset.objects.get().file["most_dice"]) == (
        9,
        5,
    )
    switch_to(table, "fear_the_dark")
    assert table.campaign.rules.pool is None


def test_an_earlier_releases_house_rules_show_in_the_editor(table):
    set_house_rules(table, ones_never_match=True, grind_amount=3)
    assert editor(table)["form"].changes == ["respite_matches", "grind_takes"]


def test_a_ruleset_travels_as_a_file_as_markdown_and_with_its_campaign(cast, table):
    table.do("condition", name="Cold", fills_slot="on", cleared_by="night")
    table.do("play-by", name="Mine | yours", match=3, switches="Alarm +1")
    table.do("switch", name="Alarm", on="on")
    table.turn()
    file = table.get("rules-file").content
    assert json.loads(file)["match"] == 3
    assert "Three of a face match" in table.text("rules-markdown")
    cast.rival.do("open-rules", ruleset=SimpleUploadedFile("a.json", file))
    cast.rival.do("play-by", **{"from": f"own{OwnRuleset.objects.latest('id').pk}"})
    copy = import_campaign(transfer.export(table.campaign, cast.user), cast.user)
    assert table.campaign.rules == cast.rival.campaign.rules == copy.rules


def test_how_it_played_keeps_rulesets_apart_and_sets_each_figure_beside_the_odds(table):
    table.turn("2 3 4"), table.turn("2 2 3 3")
    grind(table, "Wren")
    table.turn("2 2 2"), table.undo()
    table.do("end-session")
    table.do("play-by", most_dice=9)
    table.turn("6 6 2")
    shown = editor(table, played="0")
    assert [
        (each.ruleset, each.label) for each in shown["scopes"] if each.name != table.expedition.name
    ] == [
        ("Third draft", "All, 1 roll"),
        ("Third draft", "Session 2, 1 roll"),
        ("Second draft (Jewelsea)", "All, 3 rolls"),
        ("Second draft (Jewelsea)", "Session 1, 3 rolls"),
    ]
    report = shown["report"]
    played = {name: figures for name, *figures in report.tallies}
    assert played["Grind"] == [2, pytest.approx(2 * 14 / 216 + 139 / 1296)]
    assert (played["Quiet turns between matches"][0], played["Several things at once"][0]) == (
        0.5,
        1,
    )
    assert (report.victims[-1][:2], report.is_enough) == (("An even share", 0.5), False)
    assert "| Grind | 2 | 0.2 |" in shown["report_text"]
