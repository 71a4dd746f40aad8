"""A split party keeps one clock and one pool."""

import pytest

from campaigns.actions.world import sites
from campaigns.models import Band, Event, Foe, Group, Place, PoolRoll, Spoor
from campaigns.presenters import player
from rules.models import Environment, Gear
from tests.campaigns.exports.files import exported, imported
from tests.campaigns.fights.helpers import bring, weapon
from tests.campaigns.helpers import change, state, submitted
from tests.campaigns.pages.helpers import write
from tests.campaigns.sites.helpers import exit_between, go, group, place, play, way
from tests.campaigns.town.helpers import hire


def split(table, *names):
    table.do("split", group(), character_ids=[table.character(name).pk for name in names])
    return Group.objects.latest("id")


@pytest.fixture
def apart(table):
    """Isolde and Wren are in the Choir, which is a cave, and the others in the Ossuary."""
    table.act(sites.edit, Place, place("3").pk, environment=Environment.objects.get(name="Cave"))
    go(table, "2")
    go(table, "3", by=(scouts := split(table, "Isolde", "Wren")))
    table.do("go-on")
    scouts.refresh_from_db()
    return scouts


def test_ruling_one_tap_moves_every_group_that_has_an_exit_with_one_roll(table):
    go(table, "2")
    scouts = split(table, "Isolde")
    go(table, "3", by=scouts), go(table, "1")
    assert table.expedition.turn == 1
    before = state(table)
    table.do("go-on")
    assert table.told() == ["Bram, Tam and Wren reach Gatehouse.", "Isolde reaches Choir."]
    assert (table.expedition.turn, PoolRoll.objects.count(), table.expedition.in_peril) == (
        2,
        2,
        True,
    )
    table.undo()
    assert state(table) == before


def test_each_phone_shows_its_own_place_and_the_way_home_is_the_furthest(cast, table, apart):
    places = [phone.get("home").context["here"].name for phone in (cast.isolde, table.join("Tam"))]
    assert (places, way(table).turns) == (["Choir", "Ossuary"], 2)


def test_ruling_an_encounter_or_a_spoor_picks_a_group_and_uses_its_environment(table, apart):
    table.do("pool", pool=3)
    table.turn("5 5 6 6")
    for index in (0, 1):
        change(table, index, group=apart.pk)
    assert "Cave encounters" in Event.objects.filter(kind="encounter").last().detail
    assert Spoor.objects.get(archived=False).environment.name == "Cave"
    assert {band.group for band in Band.objects.filter(archived=False)} == {apart}


def test_ruling_light_the_ground_and_fights_go_by_group(cast, table, apart):
    tam = table.join("Tam")
    table.do("light", table.item("Bram", "Torches"))
    play(table, "loot"), play(table, "creatures")
    table.do("reveal-encounter"), table.do("fight")
    near, far = (phone.get("home").context["table"] for phone in (tam, cast.isolde))
    assert (near.supplies.no_light, len(near.loose.ground), len(near.fight.foes)) == (False, 1, 3)
    assert (far.supplies.no_light, far.loose.ground, far.fight) == (True, (), None)
    isolde, bell = table.character("Isolde").pk, table.item(None, "Silver bell")
    cast.isolde.refused("out of reach", "hand-over", bell, character_id=isolde)
    tam.refused("out of reach", "hand-over", table.item("Tam", "Spear"), character_id=isolde)
    blow = {"weapon": weapon(table, "Isolde", "Knife"), "target": f"f{Foe.objects.first().pk}"}
    table.refused("with another group", "attack", **blow)


def test_a_breather_shares_rations_only_within_a_group(table, apart):
    isolde = table.character("Isolde")
    table.do("set-number", isolde, field="guard", value=0)
    offered = table.get("breather").context["form"][f"{isolde.pk}-ration"].initial
    assert offered == table.item("Wren", "Rations").pk
    others = {f"{isolde.pk}-ration": table.item("Tam", "Rations").pk}
    table.refused("with another group", "breather", step="turn", **others)


def test_groups_that_meet_are_one_again_with_what_they_put_down(table, apart):
    table.do("drop", table.item("Isolde", "Knife"))
    go(table, "3")
    table.do("go-on")
    assert table.told()[-1].startswith("Together again")
    knife = table.item(None, "Knife")
    assert (Group.objects.filter(archived=False).count(), knife.group, knife.spot) == (
        1,
        None,
        "ground",
    )


def test_when_the_main_group_is_dead_the_others_are_the_party(table, apart):
    for name in ("Bram", "Tam"):
        table.do("death", table.character(name), heir="")
    table.do("pool", pool=0)
    table.do("take-exit", apart, exit_between("3", "4"))
    idol = table.item(None, "Bronze idol")
    assert (group().place.key, idol.spot, idol.place.key) == ("4", "left", "2")
    assert hire(table).group is None


def test_a_split_party_on_its_way_comes_back_from_an_export(cast, table, apart):
    play(table, "creatures")
    go(table, "1")
    table.do("go-on")
    file = exported(table)
    assert file["places"][1]["survivors"]
    again = imported(cast.rival.client, file)
    assert exported(again) == file
    assert "Isolde and Wren" in again.text("expedition")


def test_ending_the_expedition_brings_everyone_together(table, apart):
    table.do("end")
    assert not Group.objects.filter(archived=False)
    assert table.character("Isolde").group is None


def ground(table, group_tag):
    return [each.name for each in player.tabletop_of(table.campaign, group_tag).loose.ground]


def test_loot_lands_by_the_group_that_it_is_added_for(table, apart):
    assert table.url("group-gear", apart) in table.text("expedition")
    assert table.url("group-list", apart) in table.text("group-gear", apart)
    table.do("group-list", apart, text="Silver ewer (120 gp)")
    table.do("gear-list", table.character("Wren"), text="Anvil (heavy)")
    table.do("group-gear", apart, gear=Gear.objects.get(name="Crowbar").pk)
    there = ["Silver ewer", "Anvil", "Crowbar"]
    assert (ground(table, apart.pk), ground(table, None)) == (there, [])
    assert "3 things there" in table.text("group-gear", apart)
    assert "0 things there" in table.text("stash-gear")


def test_only_those_at_hand_can_take_a_dead_characters_gear(table, apart):
    heirs = table.get("death", table.character("Wren")).context["heirs"]
    assert [each.name for each in heirs] == ["Isolde"]


def test_the_gear_of_a_group_that_has_died_out_is_not_at_the_others_feet(table, apart):
    for name in ("Isolde", "Wren"):
        table.do("death", table.character(name))
    assert ("Staff" in ground(table, apart.pk), ground(table, None)) == (True, [])
    assert "Staff" not in table.join("Tam").text("home").partition("On the ground")[2]


def test_the_gms_fight_has_only_the_group_that_is_in_it(table, apart):
    table.do("bring", name="Ghoul", number="1", group_id=apart.pk)
    table.do("fight")
    assert [each.name for each in table.get("expedition").context["fighters"]] == ["Isolde", "Wren"]


def test_groups_in_one_site_share_a_map(table, apart):
    first, second = (stop.map for stop, *_ in table.get("expedition").context["stops"])
    assert ([each.key for each in first.rooms if each.state == "here"], second) == (
        ["2", "3"],
        None,
    )


def test_a_player_is_offered_only_their_own_group_to_hand_things_to(cast, table, apart):
    offered = cast.isolde.get("item", table.item("Isolde", "Knife")).context["receivers"]
    assert [each.name for each in offered] == ["Wren"]


@pytest.fixture
def fighting(table, apart):
    table.do("bring", name="Bat", number=1, line="2 HP, STR 4", revealed="on", group_id=apart.pk)
    table.do("fight")
    return apart


def test_a_person_joins_the_fight_that_is_on(table, fighting):
    table.do("bring-from-page", write(table, "Rusk", "6 HP, 13 STR, axe (d8)"))
    assert Band.objects.get(name="Rusk").group == fighting
    assert submitted(table.get("bring").context["form"])["group_id"] == fighting.pk


def test_creatures_that_come_unseen_upon_the_other_group_leave_no_trace(table, fighting):
    bring(table, revealed="")
    assert player.tabletop_of(table.campaign, None).fight is None
    table.do("reveal-encounter")
    assert player.tabletop_of(table.campaign, None).fight.round == 1


def test_ruling_each_group_ends_its_own_encounter(cast, table, fighting):
    play(table, "creatures")
    offered = submitted(table.get("end-encounter").context["form"])
    table.do("end-encounter", **offered | {"ending": "defeated", "loot": "Bat’s wing"})
    assert [each.name for each in Band.objects.filter(archived=False)] == ["Bell-wight"]
    assert (ground(table, fighting.pk), table.expedition.step) == (["Bat’s wing"], "turn")
    assert player.tabletop(table.campaign).fight is None
    assert "The encounter is over. They were defeated." in cast.isolde.text("home")
    table.do("end-encounter", ending="evaded")
    assert not any(event.public for event in table.events())
    table.undo()
    table.undo()
    assert player.tabletop_of(table.campaign, fighting.pk).fight.round == 1


def test_what_lies_on_the_ground_stays_with_those_who_stay(table):
    go(table, "2")
    table.do("drop", table.item("Tam", "Spear"))
    staying = split(table, "Tam")
    go(table, "3")
    table.do("go-on")
    assert "Spear" not in " ".join(table.told())
    assert (ground(table, staying.pk), ground(table, None)) == (["Spear"], [])
