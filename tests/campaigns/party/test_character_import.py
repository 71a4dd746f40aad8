import pytest

from campaigns.models import Character, Event, Item, Ware
from campaigns.presenters import player
from rules.models import Gear
from tests.campaigns.fights.helpers import bring
from tests.pasting import MARKUP, confirm, kettlewright

PACKED = kettlewright(
    {"name": "Halberd", "tags": ["bulky", "d10"]},
    {"name": "Wand", "tags": ["charges"], "charges": 0, "max_charges": 3},
    {"name": "Carrying Sack"},
    {"name": "Flute", "location": 1},
    {"name": "Anvil", "location": 2},
    containers=[{"id": 1, "name": "Sack", "slots": 2}, {"id": 2, "name": "Mule", "slots": 6}],
    deprived=True,
)
# In the preview's order: Sack, Flute, Anvil, Halberd, Wand.
GUESSES = dict(enumerate(("container", "equipment", "equipment", "equipment", "consumable")))


def add(table, text=PACKED, kinds=GUESSES, **choices):
    given = {"name": "Odile"} | {f"item{n}-kind": kind for n, kind in kinds.items()}
    return confirm(table, text, "import-character", **given | choices)


def slots(table, name):
    card = player.tabletop(table.campaign).card(table.character(name).pk)
    return [slot.item and slot.item.name for slot in card.sheet.slots]


@pytest.fixture
def nib(cast):
    """A character with three empty slots."""
    return Character.objects.create(campaign=cast.stair.campaign, name="Nib", slots=3)


def test_a_character_arrives_with_everything_in_its_place(cast):
    stair = cast.stair
    assert add(stair).status_code == 303
    odile = stair.character("Odile")
    assert (odile.guard, odile.save1, odile.save1_max, odile.coins) == (4, 9, 11, 12)
    assert odile.conditions == ["Deprived"]
    assert slots(stair, "Odile") == [
        "Sack",
        "Halberd",
        "Halberd",
        "Wand",
        *[None] * 6,
        "Flute",
        None,
    ]
    assert stair.item(None, "Anvil").carrier_id is None
    assert (stair.item("Odile", "Wand").uses, stair.item("Odile", "Wand").max_uses) == (0, 3)


def test_one_undo_takes_it_all_back(cast):
    items = Item.objects.filter(archived=False)
    before = items.count()
    add(cast.stair)
    cast.stair.undo()
    assert cast.stair.character("Odile").archived
    assert items.count() == before


def test_the_gm_corrects_our_guesses(cast):
    kinds = GUESSES | {1: "treasure", 3: "consumable", 4: "equipment"}
    add(cast.stair, kinds=kinds, **{"item1-value": 80, "item3-uses": 2})
    flute, halberd, wand = (cast.stair.item("Odile", name) for name in ("Flute", "Halberd", "Wand"))
    assert (flute.kind, flute.worth, flute.container.name) == ("treasure", 80, "Sack")
    assert (halberd.kind, halberd.uses, halberd.damage) == ("consumable", 2, "d10")
    assert (wand.kind, wand.max_uses) == ("equipment", 0)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"item0-kind": "treasure"}, "must stay a container"),
        ({"item4-kind": "container", "item4-capacity": 20}, "reaches only 20"),
        ({"item4-uses": -1}, "greater than or equal to 0"),
        ({"item1-value": 10**30}, "less than or equal"),
        ({"name": ""}, "required"),
        ({"name": "a\x00"}, "Null characters"),
    ],
)
def test_a_correction_that_cannot_be_writes_nothing(cast, choices, cause):
    revision = cast.stair.campaign.revision
    assert cause in add(cast.stair, **choices).text
    assert cast.stair.campaign.revision == revision


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("🦇", "not JSON"), ('{"results": []}', "a character"), ("x" * 2**22, "2 MB")],
    ids=["empty", "emoji", "table", "huge"],
)
def test_what_is_no_character_gets_its_reason(cast, text, cause):
    page = cast.stair.refused(cause, "import-character", text=text)
    assert cause in page.partition('id="preview"')[2]


def test_markup_stays_text_in_the_preview_and_on_the_printed_sheet(cast):
    text = kettlewright({"name": MARKUP, "tags": ["petty"]}, name=MARKUP, notes=MARKUP)
    assert MARKUP not in cast.stair.post("import-character", text=text).text
    add(cast.stair, text, {0: "equipment"}, name="=1+1")
    character = cast.stair.character("=1+1")
    cast.stair.do("add-conditions", character, conditions=MARKUP)
    printed = cast.stair.text("character", character).partition('class="printed"')[2]
    assert MARKUP not in printed
    assert printed.count("&lt;script&gt;") == 3


def test_a_crew_without_gear_is_offered_no_import(cast):
    assert cast.haul.url("import-character") not in cast.haul.text("party")
    assert cast.haul.get("import-character").status_code == 303


def test_a_list_takes_traits_from_the_gear_list(cast, nib):
    cast.stair.do("gear-list", nib, text="spear\nPOUCH\n  Waterskin (1 use)\nMule:\nTent")
    assert slots(cast.stair, "Nib") == ["Spear", "Spear", "Pouch", "Waterskin", None]
    assert cast.stair.item("Nib", "Waterskin").uses == 1
    assert cast.stair.told() == ["Nib gains Spear, Pouch and Waterskin.", "On the ground: Tent."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Spear\nTent\nKnife", "no room for Tent"),
        ("Pouch\n  Knife\n  Spear", "Pouch has no room for Spear"),
        ("", "empty"),
        ("a\x00", "Null characters"),
        ("Axe\n" * 201, "200 items"),
    ],
)
def test_a_list_is_added_whole_or_not_at_all(cast, nib, text, cause):
    cast.stair.refused(cause, "gear-list", nib, text=text, htmx=True)


@pytest.mark.parametrize("line", ["15 gp", "15GP.", "- 15 gold pieces", "Coins: 15", "10 gp\n5 gp"])
def test_a_line_of_money_is_coins(cast, nib, line):
    cast.stair.do("gear-list", nib, text=f"{line}\nPouch\n  Knife\nMule:\n1,200 coins")
    assert (cast.stair.character("Nib").coins, cast.stair.campaign.purse) == (15, 1200)
    assert cast.stair.item("Nib", "Knife").container == cast.stair.item("Nib", "Pouch")
    assert not Item.objects.filter(name__contains="15")
    cast.stair.undo()
    assert (cast.stair.character("Nib").coins, cast.stair.campaign.purse) == (0, 0)


def test_silver_and_a_priced_thing_are_not_coins(cast):
    cast.stair.do("stash-list", text="15 sp\nBell (40 gp)\n3 gp (forged)")
    assert cast.stair.campaign.purse == 0
    assert cast.stair.item(None, "15 sp").value == 15


def test_loot_knows_the_campaigns_own_wares_and_its_coins_go_to_the_purse(cast):
    Ware.objects.create(campaign=cast.stair.campaign, name="Halberd", size=2, damage="d10")
    bring(cast.stair)
    cast.stair.do("end-encounter", ending="defeated", loot="15 gp, halberd")
    assert (cast.stair.item(None, "Halberd").damage, cast.stair.campaign.purse) == ("d10", 15)


def test_dice_in_loot_are_rolled_and_shown(cast):
    bring(cast.stair)
    cast.stair.do("end-encounter", ending="defeated", loot="3d6 gp and a silver dagger")
    purse = cast.stair.campaign.purse
    assert 3 <= purse <= 18
    assert Event.objects.get(code="loot.rolled").text == f"Rolled 3d6 gp: {purse}."
    assert cast.stair.item(None, "Silver dagger")


def test_a_heavy_thing_on_a_sheets_list_goes_to_the_stash(cast, nib):
    cast.stair.do("gear-list", nib, text="Bell (900 gp, heavy)")
    bell = cast.stair.item(None, "Bell")
    assert (bell.heavy, bell.worth) == (True, 900)


def test_a_sheets_list_knows_the_campaigns_own_wares(cast, nib):
    Ware.objects.create(campaign=cast.stair.campaign, name="Spear", damage="d12")
    cast.stair.do("gear-list", nib, text="spear")
    assert cast.stair.item("Nib", "Spear").damage == "d12"


def test_a_list_that_is_too_long_names_the_item_that_does_not_fit(cast, nib):
    cast.stair.refused(
        "Sling, item 4 of 4, does not fit",
        "gear-list",
        nib,
        text="Knife\nSword\nStaff\nSling",
        htmx=True,
    )


def test_the_stash_takes_a_list(cast):
    cast.stair.do("stash-list", text="Chest (holds 3)\n  🦇 bat")
    assert cast.stair.item(None, "🦇 bat").container == cast.stair.item(None, "Chest")


def test_a_player_pastes_only_on_their_own_sheet(cast, nib):
    cast.isolde.do("gear-list", cast.stair.character("Isolde"), text="Lucky tooth (petty)")
    assert cast.stair.item("Isolde", "Lucky tooth").size == 0
    assert cast.isolde.post("gear-list", nib, text="Knife").status_code == 403
    assert cast.rival.post("gear-list", nib, text="Knife").status_code == 404


def test_all_shipped_gear_but_treasure_has_a_price(db):
    assert set(Gear.objects.filter(price=0)) == set(Gear.objects.filter(kind="treasure"))
