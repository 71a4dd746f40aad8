"""Leaving a site, and what is there next time."""

from campaigns.actions.world import sites
from campaigns.models import Exit, Place
from campaigns.presenters import player
from campaigns.presenters.player.haul import haul
from campaigns.presenters.player.world import everywhere
from tests.campaigns.fights.helpers import bring
from tests.campaigns.helpers import state, submitted
from tests.campaigns.sites.helpers import exit_between, go, group, paste, place, walk


def test_the_next_expedition_starts_at_the_safe_place_where_the_last_ended(table):
    table.do("end")
    before = state(table)
    table.do("begin", **submitted(table.get("begin").context["form"], name="Back again"))
    assert (table.expedition.name, group().place.name) == ("Back again", "Gatehouse")
    assert not table.expedition.in_peril
    table.undo()
    assert state(table) == before


def test_one_that_ended_in_peril_suggests_no_place(table):
    go(table, "2")
    table.do("end")
    table.do("begin", **submitted(table.get("begin").context["form"]) | {"place_id": ""})
    assert table.get("begin").context["form"]["place_id"].value() is None
    assert not table.expedition.in_site


def test_piles_in_two_places_of_one_name_stay_two(table):
    for key, thing in (("1", "Crowbar"), ("2", "Shield")):
        table.act(sites.edit, Place, place(key).pk, name="Room")
        table.do("drop", table.item("Bram", thing))
        go(table, str(int(key) + 1))
    assert len(player.tabletop(table.campaign).loose.piles) == 2


def test_a_room_with_no_name_of_its_own_reads_as_one(table):
    table.act(sites.edit, Place, place("2").pk, name="Small room")
    table.do("add-exit", place("2"), label="east passage", to=place("4").pk, steps=1)
    go(table, "2")
    assert table.told() == ["The party reaches a small room."]
    assert everywhere(table.campaign)[None].ways == "south door and east passage ×2"


def test_the_way_from_a_region_into_a_dungeon_takes_a_turn(table):
    paste(table, "# Moor\nTravel: by the watch\n## 7. Cairn\nExits: track to 8\n## 8. Ford")
    table.do("add-exit", place("7"), label="stair", to=place("1").pk, steps=1)
    assert Exit.objects.latest("id").step == "turn"


def test_players_see_a_corridor_that_forks_as_one_opening(table):
    for key, label in (("3", "west passage, then north"), ("4", "west passage, then south")):
        table.act(sites.add_exit, place("2").pk, place(key).pk, label=label, path=[[5, 5]])
    table.act(sites.remove_exit, exit_between("2", "3").pk)
    table.do("add-exit", place("2"), label="ladder, then a crawl", to=place("5").pk, steps=1)
    go(table, "2")
    assert (
        everywhere(table.campaign)[None].ways == "south door, west passage and ladder, then a crawl"
    )


def leave_a_full_sack(table):
    go(table, "2")
    table.do("gear-list", table.character("Wren"), text="Coffer (holds 2)\n  Jade mask (200 gp)")
    table.do("drop", table.item("Wren", "Coffer"))
    go(table, "1")


def test_what_is_left_in_a_container_is_named(cast, table):
    leave_a_full_sack(table)
    assert "Coffer (with Jade mask)" in table.text("expedition")
    table.do("end")
    assert haul(table.campaign).left == ("Coffer (with Jade mask)",)


def test_a_pile_at_a_place_is_walked_to_unless_that_place_is_gone(table):
    leave_a_full_sack(table)
    assert "We’re back here" not in table.text("expedition")
    table.do("remove-place", place("2"))
    assert "We’re back here" in table.text("expedition")
    table.undo()
    assert table.item(None, "Coffer").place == place("2")


def test_the_haul_counts_no_encounter_that_players_never_knew_of(table):
    bring(table)
    bring(table, revealed="")
    table.do("end")
    assert haul(table.campaign).meetings == 1


def test_a_places_words_stay_at_hand_in_a_fight(table):
    bring(table)
    table.do("fight")
    assert "XGM" in table.text("expedition")


def test_a_walk_tells_of_no_pile_that_it_only_passes(table):
    leave_a_full_sack(table)
    walk(table, "2", "3")
    table.do("peril")
    table.do("walk-to", place("1"))
    assert group().place == place("1")
    assert "Coffer" not in " ".join(table.told())
    assert table.item(None, "Coffer").place == place("2")
