"""For each preview and forecast, doing the thing gives what was shown."""

from random import Random

import pytest

from campaigns.actions.expedition import turns
from campaigns.actions.party import items, packs
from campaigns.models import Character, Event, Item
from campaigns.presenters import player
from rules.models import Environment, Gear
from tests.campaigns.helpers import switch_to
from tests.campaigns.town.helpers import as_offered, coins, give, go_to, hire
from tests.cast import message


@pytest.fixture
def table(cast):
    return cast.stair


def use_up(table, owner, name):
    item = Item.objects.filter(archived=False).get(pk=table.item(owner, name).pk)
    for _ in range(item.uses):
        table.do("spend", item)


def wear_down(table, random):
    hire(table, wage=random.randint(0, 9))
    give(table, coins=random.randint(0, 6), purse=random.randint(0, 40))
    for item in Item.objects.filter(campaign=table.pk).exclude(character=None):
        if random.random() < 0.4:
            table.post("spend" if item.kind == "consumable" else "mishap", item)
    table.do("spend", table.item("Tam", "Bandages"))
    table.do("purse", owed=random.randint(0, 30), purse=table.campaign.purse)
    table.do("end")


@pytest.mark.parametrize("seed", range(3))
def test_the_towns_dialogs_do_what_they_show(table, seed):
    random = Random(seed)
    wear_down(table, random)
    steps = [
        ("days", {"days": random.randint(1, 9), "upkeep": random.randint(0, 5)}),
        ("sale", {"kept": random.randint(0, 99)}),
        ("restock-all", {}),
    ]
    for route, chosen in steps:
        shown = [line.text for line in table.get(route, **chosen).context["will"].lines]
        as_offered(table, route, **chosen)
        assert shown
        assert [text for text in table.told() if text in shown] == shown


def test_a_preview_of_no_days_says_so_and_shows_no_bill(table):
    table.do("end")
    will = table.get("days", days=0).context["will"]
    assert (will.lines, "greater than or equal to 1" in will.refusal) == ((), True)


def test_sharing_out_the_purse_opens_with_it_ticked(table):
    for treasure in Item.objects.filter(campaign=table.pk, kind="treasure"):
        table.act(packs.send, treasure.pk, "discarded")
    give(table, purse=8)
    table.do("end")
    assert table.get("sale").context["will"].lines[0].text.startswith("2 each")


def test_the_purse_pays_for_everything_bought_while_its_box_is_ticked(table):
    give(table, purse=50)
    table.do("end")
    tam, chalk = table.character("Tam"), Gear.objects.get(name="Chalk")
    shop = table.url("shop", tam)
    answer = table.post("shop", tam, gear=chalk.pk, from_purse="on", next=shop, htmx=True)
    assert 'name="from_purse" checked' in table.client.get(answer.url).text
    again = table.post("shop", tam, gear=chalk.pk, from_purse="on", next=answer.url, htmx=True)
    assert again.get("Location") == answer.url, message(again)
    assert table.campaign.purse == 50 - 2 * chalk.price


def test_restock_replaces_each_thing_that_was_used_up_once(table):
    mule, rations = hire(table, "Mule", "beast"), Gear.objects.get(name="Rations")
    for _ in range(2):
        table.do("gear", mule, gear=rations.pk)
        bundle = Item.objects.latest("id")
        for _ in range(bundle.uses):
            table.do("spend", bundle)
    give(table, purse=99)
    table.do("end")
    as_offered(table, "restock-all")
    bought = Item.objects.filter(character=mule, archived=False)
    assert (bought.count(), coins(table)["purse"]) == (2, 99 - 2 * rations.price)
    table.do("hand-over", bought[0], character_id=table.character("Tam").pk)
    table.refused("Nothing that has a price", "restock-all")


def test_restock_buys_what_it_can_and_names_the_rest(table):
    use_up(table, "Bram", "Torches")
    use_up(table, "Tam", "Bandages")
    use_up(table, "Wren", "Candles")
    table.act(items.add, table.character("Bram").pk, [Item(name=f"Rock {n}") for n in range(3)])
    for name in ("Bram", "Tam"):
        table.do("adjust", table.character(name), field="coins", by=50)
    table.do("end")
    shown = [line.text for line in table.get("restock-all").context["will"].lines]
    assert shown[0] == "Bram goes without Torches (no room)."
    assert shown[1].startswith("Tam restocks Bandages")
    assert shown[2] == "Wren goes without Candles (too few coins)."


def test_leaving_a_container_shows_what_is_in_it(table):
    table.act(items.add, table.character("Tam").pk, [Item(name=f"Gem {n}") for n in range(3)])
    page = table.text("packs", moves=f"{table.item('Tam', 'Backpack').pk}:ground")
    assert "Gem 2" in page.partition('aria-label="On the ground"')[2]


@pytest.mark.parametrize(("rations", "watches"), [(0, 5), (3, 12), (8, 12), (4, 3)])
def test_the_food_forecast_is_what_the_walk_then_needs(table, rations, watches):
    for food in Item.objects.filter(campaign=table.pk, is_ration=True):
        table.act(packs.send, food.pk, "discarded")
    if rations:
        bag = Item(name="Bag", kind="consumable", max_uses=rations, is_ration=True)
        table.act(items.add, table.character("Tam").pk, [bag])
    go_to(table, "Forest")
    table.do("peril")
    table.do("distance", turns=watches, heading=-1)
    _, food = player.tabletop(table.campaign).expedition.way_home.stores
    for _ in range(watches):
        table.turn(step="watch")
    missed = sum(len(each.values["who"]) for each in Event.objects.filter(code="unfed"))
    assert food.lasts is (rations >= missed)
    assert f"{missed} needed" in food.detail if missed else food.detail == "no meal is due"


def test_advice_does_not_take_the_last_light_unsaid(table):
    bram = table.character("Bram").pk
    table.act(packs.send, table.item("Wren", "Candles").pk, "discarded")
    table.do("mark", table.item("Bram", "Plate armor"), name="worn")
    table.act(
        items.add, bram, [Item(name=f"Opal {n}", kind="treasure", value=99) for n in range(2)]
    )
    table.do("distance", turns=5, heading=-1)
    choices = player.tabletop(table.campaign).expedition.way_home.figures.choices
    assert [each.what for each in choices if "Torches" in each.what] == []
    assert any("Bram’s" in each.what for each in choices)


def test_a_camp_rolls_the_dice_that_it_asked_for_though_its_meal_frees_a_slot(table):
    bram, rations = table.character("Bram"), table.item("Bram", "Rations")
    table.do("mark", table.item("Bram", "Plate armor"), name="worn")
    for _ in range(rations.uses - 1):
        table.do("spend", rations)
    table.act(items.add, bram.pk, [Item(name=f"Rock {n}") for n in range(2)])
    assert "3 dice" in table.text("camp")
    meal = {f"{bram.pk}-ration": rations.pk, "faces": "1 2 3"}
    table.refused("In the second watch: ", "camp", then="1", **meal)
    table.do("camp", then="1 2 3 4", **meal)


def test_ruling_only_monsters_interrupt_a_camp_which_can_then_go_on(table):
    table.act(turns.camp, [], (1, 1, 3), (3, 3, 2))
    assert (table.expedition.turn, table.expedition.camp_watches) == (2, None)
    table.do("pool", pool=1)
    as_offered(table, "camp", faces="6 6")
    assert table.told()[-1] == "The camp is interrupted, in its first watch."
    assert "Go on with camp" in table.text("expedition")
    table.do("pool", pool=1)
    table.do("camp-on", faces="2 3")
    assert (table.expedition.turn, table.expedition.camp_watches) == (4, None)
    assert sum("sleeps" in text for text in table.told()) == 4


def test_ruling_only_those_who_ate_that_day_reroll_guard_in_camp(table):
    tam = table.character("Tam").pk
    table.do(
        "camp", faces="1 2 3", then="1 2 3 4", **{f"{tam}-ration": table.item("Tam", "Rations").pk}
    )
    assert [text.split()[0] for text in table.told() if "sleeps" in text] == ["Tam"]


def test_a_camp_offers_a_ration_to_one_whose_plan_had_none(cast, table):
    cast.isolde.do("plan", ration="", action="")
    assert table.get("camp").context["form"][f"{table.character('Isolde').pk}-ration"].value()


def test_adjusting_packs_first_comes_back_to_the_camp(table):
    assert f'name="next" value="{table.url("camp")}"' in table.text("packs", then="camp")


def test_any_breather_ends_exhaustion(table):
    switch_to(table, "overloaded")
    table.turn("4")
    assert table.expedition.checks["exhausted"]
    switch_to(table, "classic")
    table.do("breather", step="turn", faces="")
    assert not table.expedition.checks["exhausted"]


def test_the_distance_is_asked_for_on_the_way_to_another_environment(table):
    table.do("distance", turns=36, heading=-1)
    assert "It is 36 turns now" in table.text("travel")
    go_to(table, "Forest")
    assert table.told()[-1] == "Safety is 2 watches away."
    table.do("travel", environment=Environment.objects.get(name="Cave").pk, from_safety=5)
    assert table.expedition.from_safety == 5


def test_ruling_wages_run_on_the_road_and_are_due_in_town(table):
    hire(table, wage=3)
    table.do("peril")
    for _ in range(12):
        table.turn(step="watch")
    assert table.campaign.owed == 6
    give(table, purse=20)
    table.do("end")
    table.do("days", days=1, upkeep=0)
    assert (table.campaign.owed, coins(table)["purse"]) == (0, 11)


def test_a_changed_mishap_is_refused_where_the_pouch_has_been_filled_since(cast, table):
    wren, pouch = table.character("Wren"), table.item("Wren", "Pouch")
    table.turn("3 3 2")
    event = table.events()[0]
    table.do("change", event, victim=wren.pk, slot=20)
    event = table.events()[0]
    table.do("move", table.item("Wren", "Staff"), container=pouch.pk, offset=1)
    table.refused("moving Staff", "change", event, victim=wren.pk, slot=pouch.offset + 1)


def test_a_breathers_lists_do_not_grow_with_the_party(table):
    rations = Gear.objects.get(name="Rations").traits()
    for n in range(30):
        who = Character.objects.create(campaign=table.campaign, name=f"Extra {n}")
        table.act(items.add, who.pk, [Item(**rations)])
    assert table.text("breather").count("<option") < 34 * 18
