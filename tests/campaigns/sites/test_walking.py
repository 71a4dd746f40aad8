"""Going by exits, and what a place remembers."""

import pytest

from campaigns.actions.expedition import days
from campaigns.actions.world import sites, walking
from campaigns.models import Event, Exit, Foe, Place, PoolRoll, Timer
from rules.engine import clock, odds, procedures
from rules.models import Environment
from tests.campaigns.fights.helpers import weapon
from tests.campaigns.helpers import change, state
from tests.campaigns.sites.helpers import (
    exit_between,
    go,
    group,
    offers,
    paste,
    place,
    play,
    walk,
    way,
)


def test_one_tap_passes_the_turn_rolls_burns_the_light_and_arrives_and_one_undo_undoes_it(table):
    table.do("light", table.item("Bram", "Torches"))
    before = state(table)
    table.do("take-exit", group(), exit_between("1", "2"))
    assert table.told()[-1] == "The party reaches Ossuary."
    assert (table.expedition.turn, PoolRoll.objects.count(), Timer.objects.get().left) == (
        1,
        1,
        3000,
    )
    assert place("2").visited
    table.undo()
    assert state(table) == before


def test_ruling_a_safe_place_is_safety_and_leaving_it_is_peril(table):
    assert not table.expedition.in_peril
    go(table, "2")
    assert table.expedition.in_peril
    go(table, "1")
    assert not table.expedition.in_peril


def test_ruling_a_step_is_rolled_in_the_environment_of_the_place_being_left(table):
    cave = Environment.objects.get(name="Cave")
    table.act(sites.edit, Place, place("2").pk, environment=cave)
    walk(table, "2", "3")
    assert [each.place for each in PoolRoll.objects.all()] == ["Dungeon", "Cave"]


def test_a_shut_exit_is_opened_and_a_secret_one_found_before_it_is_taken(table):
    for key, reason, told in (("4", "is shut", "Opened"), ("5", "not been found", "Found")):
        table.refused(reason, "take-exit", group(), exit_between("1", key))
        table.do("find-exit", exit_between("1", key), place_id=place("1").pk)
        assert table.told()[0].startswith(told)
        walk(table, key, "1")
    table.refused("does not lead from", "take-exit", group(), exit_between("2", "3"))


def test_a_one_way_exit_has_no_way_back(table):
    table.act(sites.edit, Exit, exit_between("1", "2").pk, one_way=True)
    go(table, "2")
    table.refused("does not lead from", "take-exit", group(), exit_between("1", "2"))
    assert way(table).is_lost


def test_ruling_an_encounter_stops_the_party_on_the_way_and_it_can_go_on_or_turn_back(cast, table):
    walk(table, "2", "3", "4")
    table.do("pool", pool=1)
    go(table, "6", "6 6")
    assert table.told()[-1] == "An encounter stops the way: 1 of 3 watches along the long road."
    assert "Harrow Ford" not in cast.isolde.text("home")
    assert "Go on along the long road" in table.text("expedition")
    assert way(table).distance == "1 watch and 3 turns to Gatehouse"
    table.do("pool", pool=0)
    table.do("turn-back", group())
    assert (group().place.key, group().progress, table.expedition.encounter) == ("4", 0, None)


def test_ruling_nightfall_stops_a_party_that_travels_by_the_watch(table):
    walk(table, "2", "3", "4")
    table.do("peril")
    table.act(days.set_time, 15 * clock.HOUR)
    go(table, "6")
    assert table.told()[-1].startswith("Night falls: 1 of 3 watches")
    table.do("camp")
    table.do("go-on")
    assert (group().place.key, table.expedition.turn) == ("6", 8)


def test_a_change_that_waives_the_encounter_lets_the_party_go_on(table):
    walk(table, "2", "3", "4")
    table.act(sites.edit, Exit, exit_between("4", "6").pk, steps=2)
    table.do("pool", pool=1)
    go(table, "6", "6 6")
    change(table, waived="on")
    assert group().place.key == "6"


def test_a_tap_on_a_known_place_walks_there_and_an_encounter_stops_it(table):
    walk(table, "2", "3", "4")
    assert "3 turns, by Choir and Ossuary" in table.text("place", place("1"))
    table.refused("knows no open way", "walk-to", place("5"))
    table.do("peril")
    table.do("walk-to", place("2"))
    assert (group().place.key, table.expedition.turn) == ("2", 5)
    table.do("peril", in_peril="on")
    table.act(lambda game: walking_with(game, ["3", "4"], (6, 6)))
    assert group().place.key == "3"


def walking_with(game, keys, faces):
    game.campaign.expedition.pool = 1
    route = [exit_between(*pair).pk for pair in zip([group().place.key, *keys], keys, strict=False)]
    walking.go(game, group().pk, route, faces)


def test_nothing_springs_by_itself_and_each_thing_is_one_tap_and_played_once(cast, table):
    go(table, "2")
    assert offers(table) == [
        "3 bell-wights",
        "Trap: a scythe, d8, DEX to avoid",
        "Silver bell (40 gp), 15 gp",
    ]
    assert not Foe.objects.exists()
    for kind in ("loot", "traps", "creatures"):
        play(table, kind)
    assert (offers(table), table.campaign.purse, Foe.objects.count()) == ([], 15, 3)
    assert "Take<span" in cast.isolde.text("home")
    assert Event.objects.filter(code="save", values__save="DEX").count() == 1
    table.refused("played already", "play-offer", place("2"), kind="loot", line=place("2").loot)
    table.do("restock-place", place("2"))
    assert len(offers(table)) == 3


def test_a_traps_victim_can_be_changed(table):
    go(table, "2")
    play(table, "traps")
    for name in ("Wren", "Bram"):
        event = Event.objects.filter(code="trap.sprung").last()
        table.do("change", event, victim=table.character(name).pk)
        assert table.told()[0] == f"{name} springs a trap."
    assert len(offers(table)) == 2


def test_creatures_with_no_stats_on_their_line_come_from_the_site_or_the_bestiary(cast):
    key = "## 1. Hall\nCreatures: 2 ghouls\n1d2+1 tin hounds sleep.\n"
    paste(cast.stair, f"{key}## Bestiary\n### Tin Hound\n3 HP, 9 STR")
    cast.stair.do("start-at", place("1"))
    assert offers(cast.stair) == ["2 ghouls", "1d2+1 × Tin Hound"]
    play(cast.stair, "creatures", "1"), play(cast.stair, "creatures", "1")
    assert {(foe.band.name, foe.guard) for foe in Foe.objects.all()} == {
        ("Ghoul", 4),
        ("Tin Hound", 3),
    }


@pytest.mark.parametrize(("hours", "guard"), [(1, 0), (9, 4)])
def test_ruling_survivors_keep_their_wounds_and_get_guard_back_after_a_night(table, hours, guard):
    go(table, "2")
    play(table, "creatures")
    for foe, die, save in zip(Foe.objects.all(), "66", (20, 1), strict=False):
        table.do(
            "attack",
            weapon=weapon(table, "Tam", "Spear"),
            target=f"f{foe.pk}",
            typed=die,
            save=save,
        )
    table.do("end-encounter", ending="evaded")
    table.do("end")
    table.act(days.set_time, table.campaign.now + hours * clock.HOUR)
    table.do("start-at", place("2"))
    assert offers(table)[0] == "Still here: 2 × Bell-wight"
    play(table, "survivors")
    waiting = Foe.objects.filter(archived=False).values_list("name", "guard", "save1")
    assert list(waiting) == [("Bell-wight 2", guard, 9), ("Bell-wight 3", 4, 11)]


def test_what_is_left_in_a_place_is_there_next_expedition(cast, table):
    go(table, "2")
    table.do("drop", idol := table.item(None, "Bronze idol"))
    table.do("pool", pool=0), table.turn()
    assert table.item(None, "Bronze idol").spot == "ground"
    go(table, "1")
    assert "where something was left" in cast.isolde.text("home")
    cast.isolde.refused("out of reach", "haul", idol)
    table.do("end")
    table.do("start-at", place("1"))
    go(table, "2")
    assert table.told()[-1] == "Lying here: Bronze idol."
    cast.isolde.do("haul", idol)


def test_the_way_home_is_the_known_route_and_a_shortcut_changes_it(cast, table):
    walk(table, "2", "3", "4")
    long = way(table)
    assert (long.distance, long.by) == ("3 turns to Gatehouse", "Choir and Ossuary")
    standing = procedures.of(table.campaign.rules, table.expedition.memory, base=2)
    assert long.figures.clear == odds.ahead(standing, 3).clear
    table.do("find-exit", exit_between("4", "1"), place_id=place("4").pk)
    assert way(table).distance == "1 turn to Gatehouse"
    assert way(table).figures.clear > long.figures.clear


def test_light_is_worked_out_through_each_environment_on_the_way(table):
    table.act(sites.edit, Place, place("3").pk, environment=Environment.objects.get(name="Forest"))
    walk(table, "2", "3", "4")
    assert "20 min needed" in way(table).stores[0].detail


def test_only_the_gms_figure_counts_a_spoor_that_waits_further_along(cast, table):
    table.act(sites.edit, Place, place("4").pk, environment=Environment.objects.get(name="Cave"))
    go(table, "2")
    table.do("pool", pool=1)
    go(table, "3", "5 5")
    go(table, "4")
    assert table.get("expedition").context["way"].figures.clear < way(table).figures.clear


def test_an_exit_leads_from_a_region_into_a_dungeon_and_another_out_of_any_site(cast, table):
    paste(
        table,
        "# Fens\nTravel: by the watch\n## A. Town (safe)\nExits: track to 1 in “The Salt Barrow”",
    )
    table.do("start-at", place("A"))
    assert (table.expedition.step, table.expedition.environment.name) == ("watch", "Forest")
    go(table, "1")
    assert (table.expedition.step, table.expedition.seconds) == ("turn", 4 * clock.HOUR)
    go(table, None)
    assert (table.expedition.in_site, way(table)) == (False, None)
    assert cast.isolde.get("home").context["here"] is None


def test_players_get_only_what_is_marked_and_where_they_have_been(cast, table):
    go(table, "2"), go(table, "1")
    display = cast.client.get(f"/display/{table.campaign.display_token}/").text
    for page in (cast.isolde.text("home"), display):
        assert "Rain drips" in page
        assert "Ways on: north door, east grate (shut) and west arch." in page
        assert page.count('class="room ') == 2
    everything = display + "".join(map(cast.isolde.text, ("home", "sheet", "journal")))
    everything += table.text("recap", first="") + cast.isolde.text("search", q="X")
    hidden = (
        "XINTRO",
        "XGM",
        "XSECRET",
        "XNAME",
        "XWORDS",
        "Choir",
        "Cistern",
        "wight",
        "Salt Barrow",
    )
    assert [word for word in hidden if word in everything] == []


def test_a_secret_exit_leaves_no_trace_on_a_players_map(cast, table):
    before = cast.isolde.get("home").context["here"]
    table.do("remove-place", place("5"))
    assert cast.isolde.get("home").context["here"] == before


def test_nobody_walks_out_of_a_fight(table):
    go(table, "2")
    play(table, "creatures")
    table.do("fight")
    table.refused("End the encounter first", "take-exit", group(), exit_between("2", "3"))
