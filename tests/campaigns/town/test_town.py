"""The haul, the shop, and days in town."""

import pytest

from campaigns.actions.party import characters, money
from campaigns.models import Item, Ware
from rules.models import Gear
from tests.campaigns.exports.files import exported, imported
from tests.campaigns.helpers import set_number, state
from tests.campaigns.town.helpers import as_offered, coins, give, hire


@pytest.fixture
def table(cast):
    return cast.stair


@pytest.fixture
def town(table):
    table.do("end")
    return table


def gear(name):
    return Gear.objects.get(name=name)


def test_the_haul_tells_everyone_what_was_found_and_what_friction_cost(cast, table):
    for owner, name in (("Wren", "Silver chalice"), ("Tam", "Rations"), *[("Tam", "Spear")] * 2):
        table.do("mishap", table.item(owner, name))
    table.do("mishap", table.item("Isolde", "Knife"))
    table.undo()
    table.turn("6 6 2")
    table.do("end")
    for haul in (table.get("expedition").context["haul"], cast.isolde.get("home").context["haul"]):
        assert (haul.found, haul.worth, haul.marred, haul.uses_lost) == (1275, 1249, 26, 1)
        assert (haul.broken, haul.damaged, haul.turns, haul.meetings) == (("Spear",), (), 1, 1)


def test_the_haul_keeps_coins_out_of_the_treasure_that_it_totals(table):
    table.act(money.gain, None, 120)
    table.do("end")
    told = " ".join(table.text("expedition").split())
    assert told.index("Worth now") < told.index("Coins found besides")
    assert "Friction cost no gear or treasure." in told


def test_ruling_the_haul_is_split_among_the_heroes_and_the_rest_stays_in_the_purse(town):
    hire(town)
    before = state(town)
    assert town.get("sale").context["will"].lines[-1].text.startswith("318 each")
    as_offered(town, "sale")
    shares = dict.fromkeys(("Bram", "Isolde", "Tam", "Wren"), 318)
    assert coins(town) == shares | {"Pell": 0, "purse": 3}
    assert not Item.objects.filter(campaign=town.pk, kind="treasure", archived=False).exists()
    town.undo()
    assert state(town) == before


def test_a_sale_that_a_player_has_overtaken_is_refused(cast, town):
    phone, comb = town.join("Tam"), town.item("Tam", "Jade comb")
    shown = town.get("sale").context["shown"]
    phone.do("sell", comb)
    chalice = town.item("Wren", "Silver chalice")
    town.refused("Look again", "sale", item_ids=[chalice.pk], kept=0, shown=shown)
    assert coins(town)["Tam"] == 120


def test_buying_is_one_tap_from_a_players_coins_or_the_purse(cast, town):
    give(town, coins=6, purse=10)
    isolde, rope = town.character("Isolde"), gear("Rope, 50 ft")
    cast.isolde.do("shop", isolde, gear=rope.pk)
    cast.isolde.refused("4 too few", "shop", isolde, gear=rope.pk)
    cast.isolde.do("shop", isolde, gear=rope.pk, from_purse="on")
    assert (coins(town)["Isolde"], coins(town)["purse"]) == (1, 5)
    assert cast.isolde.get("shop", isolde).context["spent"] == 10
    assert cast.isolde.post("shop", town.character("Tam"), gear=rope.pk).status_code == 403


def test_what_does_not_fit_is_not_paid_for(town):
    give(town, coins=500)
    town.refused("no room", "shop", town.character("Bram"), gear=gear("Plate armor").pk)
    assert coins(town)["Bram"] == 500


def test_nothing_is_bought_in_peril(table):
    give(table, coins=50)
    table.refused("peril", "shop", table.character("Tam"), gear=gear("Knife").pk)


def test_restock_refills_what_is_low_and_replaces_what_was_used_up(town):
    give(town, coins=20)
    town.do("spend", town.item("Bram", "Rations"))
    for _ in range(3):
        town.do("spend", town.item("Bram", "Torches"))
    as_offered(town, "restock-all")
    held = Item.objects.filter(character=town.character("Bram"), archived=False, kind="consumable")
    assert dict(held.values_list("name", "uses")) == {"Rations": 3, "Torches": 3}
    assert coins(town)["Bram"] == 20 - 2 - 3
    town.refused("Nothing", "restock", town.character("Bram"))


@pytest.mark.parametrize(
    "text",
    [
        "Halberd (d10, 2 slots), 1200",
        "Item | Price\n--- | ---\n\n| Halberd (d10, 2 slots) | 1,200 gp |",
        "Halberd (d10, 2 slots)\t1200",
        "Halberd (d10, 2 slots) … 1.200 GP",
        "1200 gp Halberd (d10, 2 slots)",
    ],
)
def test_a_gms_own_gear_list_is_read_as_people_write_it(town, text):
    town.do("add-wares", text=text)
    read = Ware.objects.values_list("name", "damage", "size", "price")
    assert list(read) == [("Halberd", "d10", 2, 1200)]


def test_a_price_that_could_be_misread_is_refused_and_the_text_kept(town):
    page = town.refused("one kind of coin", "add-wares", text="Rope, 5\nCandle 3 sp")
    assert "Rope, 5" in page


def test_a_gms_own_gear_and_kit_take_the_admins_place_and_are_exported(cast, town):
    town.do("add-wares", text="Rations, 9\nEel spear (d8) 4 gp", in_kit="on")
    copy = imported(cast.rival.client, town.client.get(town.url("export")).getvalue())
    assert exported(copy)["wares"] == exported(town)["wares"]
    pell = copy.act(characters.create, name="Pell", kit=True)
    assert {item.name for item in Item.objects.filter(character=pell)} == {"Rations", "Eel spear"}
    offered = [
        line for lines in copy.get("shop", pell).context["by_kind"].values() for line in lines
    ]
    assert [line["price"] for line in offered if line["name"] == "Rations"] == [9]


def test_ruling_a_night_rerolls_guard_and_a_week_restores_saves_and_clears_conditions(town):
    set_number(town, "Tam", "guard", 0)
    set_number(town, "Tam", "save1", 4)
    town.act(characters.add_conditions, town.character("Tam").pk, "Soaked")
    as_offered(town, "days", days=6)
    tam = town.character("Tam")
    assert (tam.guard > 0, tam.save1, tam.conditions) == (True, 4, ["Soaked"])
    as_offered(town, "days", days=1)
    tam = town.character("Tam")
    assert (tam.save1, tam.conditions) == (12, [])
    assert "Day 8, 08:00" in town.text("expedition")


def test_ruling_repairing_a_broken_item_takes_a_characters_action_for_a_day(town):
    broken = [town.item("Bram", name) for name in ("Plate armor", "Warhammer", "Shield", "Crowbar")]
    broken.append(town.item("Tam", "Spear"))
    for item in broken * 2:
        town.do("mishap", item)
    ids = [item.pk for item in broken]
    town.refused("time for 4", "days", days=1, upkeep=0, repair_ids=ids)
    town.do("days", days=2, upkeep=0, repair_ids=ids)
    assert {item.wear for item in Item.objects.filter(pk__in=ids)} == {"sound"}


def test_ruling_wages_and_upkeep_come_out_of_the_purse_as_previewed(town):
    hire(town), hire(town, "Mule", "beast")
    give(town, coins=5, purse=30)
    shown, before = town.get("days").context["will"].lines, state(town)
    as_offered(town, "days")
    assert {line.text for line in shown} <= set(town.told())
    assert coins(town)["purse"] == 0
    assert sum(coins(town).values()) == 50 - 42
    town.undo()
    assert state(town) == before


def test_ruling_a_shortfall_is_shown_as_owed_and_the_next_sale_repays_it(cast, town):
    as_offered(town, "days")
    assert all("owes 28" in page for page in (town.text("expedition"), cast.isolde.text("home")))
    as_offered(town, "sale")
    assert (town.campaign.owed, sum(coins(town).values())) == (0, 1275 - 28)


def test_setting_out_warns_of_anyone_hurt_and_of_short_food_and_light(town):
    assert town.get("begin").context["warnings"] == []
    set_number(town, "Tam", "guard", 0)
    for owner, name in (("Bram", "Rations"), ("Wren", "Candles"), ("Bram", "Torches")):
        town.do("drop", town.item(owner, name))
    warnings = town.get("begin").context["warnings"]
    assert [each.split(":")[0] for each in warnings] == [
        "Tam is hurt",
        "Short of food",
        "Short of light",
    ]


def test_the_recap_tells_of_the_sale_and_the_days_and_not_of_each_purchase(town):
    as_offered(town, "sale")
    town.do("shop", town.character("Tam"), gear=gear("Chalk").pk)
    as_offered(town, "days")
    town.do("end-session")
    recap = town.text("recap", expedition="s1")
    assert [each in recap for each in ("Sold for 1275", "7 days in town", "Chalk")] == [
        True,
        True,
        False,
    ]
