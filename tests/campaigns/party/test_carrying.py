"""Nothing travels for free: carried, hauled, on the ground, or at home."""

import pytest

from campaigns import journal
from campaigns.actions.party import items
from campaigns.models import Item, Timer
from campaigns.presenters import player
from campaigns.presenters.player.haul import haul
from campaigns.views import respond
from rules.models import Gear
from tests.campaigns.helpers import state
from tests.campaigns.town.helpers import coins, give, hire

pytestmark = pytest.mark.postgresql


@pytest.fixture
def table(cast):
    return cast.stair


def loot(table, name="Ruby", **traits):
    table.act(items.add, None, [Item(name=name, kind="treasure", value=100, **traits)])
    return table.item(None, name)


def spot(table, name):
    item = table.item(None, name)
    return str(item.character or item.container or item.spot)


def base(table):
    return player.tabletop(table.campaign).expedition.outlook.base.dice


def test_ruling_loot_lands_on_the_ground_and_a_player_takes_it_in_one_tap(cast, table):
    ruby = loot(table)
    assert (spot(table, "Ruby"), base(table)) == ("ground", 2)
    assert "base friction stays 2" in cast.isolde.text("home")
    cast.isolde.do("hand-over", ruby, character_id=table.character("Isolde").pk)
    assert (spot(table, "Ruby"), table.told()) == ("Isolde", ["Isolde takes the Ruby."])


def test_a_phone_shows_first_what_taking_does_to_base_friction(cast, table):
    idol = table.item(None, "Bronze idol")
    table.do("drop", idol)
    assert "base friction 1 → 2" in cast.isolde.text("home")
    cast.isolde.do("haul", idol)
    assert base(table) == 2


def test_ruling_any_number_of_hauled_things_are_one_die(table):
    table.do("haul", loot(table, "Bell", heavy=True))
    assert base(table) == 2


def test_ruling_what_is_heavy_is_hauled_or_on_a_beast(table):
    bell, mule = loot(table, "Bell", heavy=True), hire(table, "Mule", "beast")
    table.refused("too heavy for one", "hand-over", bell, character_id=table.character("Tam").pk)
    table.do("hand-over", bell, character_id=mule.pk)
    assert spot(table, "Bell") == "Mule"


def test_ruling_a_pile_is_left_behind_by_a_turn_but_not_by_a_round(cast, table):
    ruby = loot(table)
    table.turn("1 2 3", step="round")
    assert spot(table, "Ruby") == "ground"
    table.turn("1 2 3 4")
    assert (spot(table, "Ruby"), table.told()[-1]) == ("left", "Left behind: Ruby.")
    assert "Dungeon, turn 1 of Up from" in cast.isolde.text("home")
    cast.isolde.refused(
        "out of reach", "hand-over", ruby, character_id=table.character("Isolde").pk
    )
    table.undo()
    assert spot(table, "Ruby") == "ground"


def test_ruling_a_pile_stays_for_good_and_the_party_can_be_back_at_it(table):
    ruby = loot(table)
    loot(table, "Opal")
    table.do("end")
    table.do("begin", name="Again")
    table.do("back-at-pile", ruby)
    assert [spot(table, name) for name in ("Ruby", "Opal")] == ["ground"] * 2


def test_ruling_the_stash_is_at_home_and_only_a_correction_reaches_it(cast, table):
    tent, isolde = table.item(None, "Tent"), table.character("Isolde").pk
    assert "Tent" not in cast.isolde.text("home") + table.text("expedition")
    cast.isolde.refused("out of reach", "hand-over", tent, character_id=isolde)
    cast.isolde.refused("out of reach", "stash", table.item("Isolde", "Knife"))
    table.do("hand-over", tent, character_id=isolde)
    table.do("stash", tent)
    assert table.events()[0].detail.startswith("A correction")
    table.do("end")
    cast.isolde.do("hand-over", tent, character_id=isolde)
    assert table.events()[0].detail == ""


def test_food_that_does_not_travel_does_not_count(table):
    days = player.tabletop(table.campaign).supplies.food_days
    table.act(items.add, None, [Item(name="Feast", kind="consumable", max_uses=99, is_ration=True)])
    assert player.tabletop(table.campaign).supplies.food_days == days


def test_ruling_the_haul_is_what_came_home_and_says_what_was_left(table):
    loot(table)
    table.do("adjust", table.character("Tam"), field="coins", by=7)
    table.do("end")
    found = haul(table.campaign)
    assert (found.found, found.coins, found.left, found.left_worth) == (1275, 7, ("Ruby",), 100)
    table.do("sell", table.item(None, "Bronze idol"))
    assert haul(table.campaign).found == 1275


def test_ruling_the_gear_of_the_dead_lands_on_the_ground_and_their_coins_are_told(table):
    give(table, coins=9)
    table.do("death", table.character("Wren"))
    assert table.told()[-1] == "Wren’s gear is on the ground. The purse gets Wren’s 9 coins."
    assert (spot(table, "Staff"), coins(table)["purse"]) == ("ground", 9)


def test_ruling_a_beasts_coins_go_to_the_purse(table):
    mule = hire(table, "Mule", "beast")
    give(table, coins=9)
    table.do("hand-over", loot(table), character_id=mule.pk)
    table.do("death", table.character("Wren"), heir=mule.pk)
    table.do("end")
    table.do("sell", table.item("Mule", "Ruby"))
    assert (coins(table)["Mule"], coins(table)["purse"]) == (0, 109)


def test_a_sale_repays_what_is_owed_first_and_the_dead_buy_nothing(cast, table):
    phone = cast.isolde
    table.do("end")
    table.do("purse", purse=50, owed=22)
    table.do("sell", table.item("Tam", "Jade comb"))
    assert (table.campaign.owed, coins(table)["Tam"]) == (0, 98)
    table.do("death", isolde := table.character("Isolde"))
    rope = Gear.objects.get(name="Rope, 50 ft").pk
    phone.refused("is dead, and buys nothing", "shop", isolde, gear=rope, from_purse="on")


def test_ruling_a_burning_torch_is_apart_from_its_bundle(table):
    torches = table.item("Bram", "Torches")
    table.do("light", torches)
    table.do("hand-over", torches, character_id=table.character("Tam").pk)
    table.do("drop", torches)
    assert Timer.objects.get(archived=False).character == table.character("Bram")
    assert not player.tabletop(table.campaign).supplies.no_light


def test_ruling_a_lamp_needs_oil_and_lights_the_party_only_while_it_is_held(table):
    lantern, tam = table.item("Isolde", "Lantern"), table.character("Tam")
    table.refused("Lantern needs fuel", "light", lantern)
    table.do("gear", tam, gear=Gear.objects.get(name="Lamp oil").pk)
    assert "Light it" in table.text("item", lantern)
    table.do("light", lantern)
    assert (table.item("Tam", "Lamp oil").uses, Timer.objects.get().name) == (1, "Isolde’s Lantern")
    table.do("drop", lantern)
    assert player.tabletop(table.campaign).supplies.no_light
    table.refused("needs a sound lamp", "light", table.item("Tam", "Lamp oil"))
    table.do("hand-over", lantern, character_id=tam.pk)
    assert not player.tabletop(table.campaign).supplies.no_light


def just_before_the_lock(monkeypatch, act):
    def meanwhile(request):
        monkeypatch.undo()
        act()
        return respond.author(request)

    monkeypatch.setattr(respond, "author", meanwhile)


def test_of_two_phones_that_take_one_thing_the_second_is_refused(cast, table, monkeypatch):
    ruby, isolde, tam = loot(table), cast.isolde, table.join("Tam")
    ids = {name: table.character(name).pk for name in ("Isolde", "Tam")}
    just_before_the_lock(monkeypatch, lambda: tam.do("hand-over", ruby, character_id=ids["Tam"]))
    answer = isolde.post("hand-over", ruby, character_id=ids["Isolde"])
    assert ("Tam has the Ruby now" in answer.text, spot(table, "Ruby")) == (True, "Tam")


@pytest.mark.parametrize("route", ["sell", "spend", "drop", "move", "mark", "light"])
def test_a_player_does_nothing_with_what_has_just_been_handed_on(cast, table, monkeypatch, route):
    table.do("end")
    phone, arrows, after = cast.isolde, table.item("Isolde", "Arrows"), []

    def hand_on():
        table.do("hand-over", arrows, character_id=table.character("Tam").pk)
        after.append(state(table))

    just_before_the_lock(monkeypatch, hand_on)
    fields = {"character": table.character("Isolde").pk, "offset": 9, "name": "worn"}
    assert "just changed hands" in phone.post(route, arrows, **fields).text
    assert [state(table)] == after


def test_a_rehearsal_keeps_nothing(table):
    before, revision = state(table), table.campaign.revision
    with journal.rehearse(table.campaign) as game:
        items.add(game, None, [Item(name="Ruby")])
    assert (state(table), table.campaign.revision) == (before, revision)
