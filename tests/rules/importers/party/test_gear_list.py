import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.errors import Refusal
from rules.importers.party.gear import ItemDraft
from rules.importers.party.gear_list import read_gear


def supply(name, uses, most=0, **fields):
    return ItemDraft(name, "consumable", uses=uses, max_uses=most or uses, **fields)


@pytest.mark.parametrize(
    ("line", "item"),
    [
        ("- Crowbar", ItemDraft("Crowbar")),
        ("2. **crowbar**", ItemDraft("Crowbar")),
        ("3 torches", supply("Torches", 3, burn_minutes=60)),
        ("Torch x3", supply("Torch", 3, burn_minutes=60)),
        ("3× Torch", supply("Torch", 3, burn_minutes=60)),
        ("Torch (3)", supply("Torch", 3, burn_minutes=60)),
        ("Rations (3 uses)", supply("Rations", 3, is_ration=True)),
        ("Wand, 2/5 CHARGES", supply("Wand", 2, 5)),
        ("20 crossbow bolts", supply("Crossbow bolts", 20)),
        ("Oil lantern", ItemDraft("Oil lantern")),
        ("Halberd (d10, bulky)", ItemDraft("Halberd", size=2, damage="d10")),
        ("Spear (d8)", ItemDraft("Spear", damage="d8")),
        ("Spear d8", ItemDraft("Spear", damage="d8")),
        (
            "Twin knives (1D6 + 1d6 damage,old)",
            ItemDraft("Twin knives", damage="d6+d6", notes="old"),
        ),
        ("Bomb (d12, *blast*)", ItemDraft("Bomb", damage="d12", blast=True)),
        ("Shield (+1 Armor)", ItemDraft("Shield", armor=1)),
        ("Brigandine, Armour 2", ItemDraft("Brigandine", armor=2)),
        ("Maul (2d6)", ItemDraft("Maul", notes="2d6")),
        ("8 gems (50 gp each)", ItemDraft("Gems ×8", "treasure", value=400)),
        ("Whistle [petty]", ItemDraft("Whistle", size=0)),
        ("Tent (3 slots)", ItemDraft("Tent", size=3)),
        ("Tent (Three slots)", ItemDraft("Tent", size=3)),
        ("Chest (holds six)", ItemDraft("Chest", "container", capacity=6)),
        ("50 ft rope", ItemDraft("50 ft rope")),
        ("10-foot pole", ItemDraft("10-foot pole")),
        ("12 nails", ItemDraft("Nails ×12")),
        ("Jade frog (1,200 gp)", ItemDraft("Jade frog", "treasure", value=1_200)),
        ("Jade frog 50gp", ItemDraft("Jade frog", "treasure", value=50)),
        ("50 gp", ItemDraft("50 gp", "treasure", size=0, value=50)),
        ("Sword – 10 gp", ItemDraft("Sword", value=10, notes="Worth 10")),
        ("Plate mail (bulky)", ItemDraft("Plate mail", size=2, is_armor=True, worn=True)),
        ("Sack", ItemDraft("Sack", "container", capacity=4, is_sack=True)),
        ("Backpack (6 slots)", ItemDraft("Backpack", "container", capacity=6)),
        ("Chest (holds 6, bulky)", ItemDraft("Chest", "container", size=2, capacity=6)),
        ("Bag of marbles", ItemDraft("Bag of marbles")),
        ("=1+1 <script>", ItemDraft("=1+1 <script>")),
    ],
)
def test_a_line_is_an_item(line, item):
    assert read_gear(line) == [item]


@pytest.mark.parametrize(
    "line", ["3 gems (50 gp each)", "3 gems worth 50 gp each", "3 gems, 150 gp", "Gem x3 (50gp ea)"]
)
def test_a_price_is_for_the_lot_unless_it_says_each(line):
    assert read_gear(line) == [ItemDraft("Gem", "treasure", value=50)] * 3


def test_a_list_that_is_too_long_names_the_first_item_past_the_limit():
    with pytest.raises(Refusal, match="does not fit is Anvil"):
        read_gear("Nail\n" * 200 + "Anvil\nTongs")


def test_a_few_of_a_tool_are_that_many_items():
    names = [item.name for item in read_gear("2 daggers\n2 knives\n2 coils of rope")]
    assert names == ["Dagger"] * 2 + ["Knife"] * 2 + ["Coil of rope"] * 2


KNOWN = [
    ItemDraft("Spear", size=2),
    ItemDraft("Rope (50 ft)"),
    ItemDraft("Waterskin", "consumable", max_uses=3),
    ItemDraft("Sack", "container", capacity=5, is_sack=True),
    ItemDraft("Idol", "treasure", size=2, value=250),
]


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("SPEAR", [KNOWN[0]]),
        ("2 spears", [KNOWN[0]] * 2),
        ("9 spears", [ItemDraft("Spear ×9", size=2)]),
        ("spear (1 slot, d8)", [ItemDraft("Spear", damage="d8")]),
        ("spear (3 charges)", [supply("Spear", 3, size=2)]),
        ("rope (50 FT)", [KNOWN[1]]),
        ("waterskin", [supply("Waterskin", 3)]),
        ("waterskin (1 use)", [supply("Waterskin", 1, 3)]),
        ("waterskin x5", [supply("Waterskin", 5)]),
        ("sack", [KNOWN[3]]),
        ("sack (2 slots)", [ItemDraft("Sack", "container", capacity=2, is_sack=True)]),
        ("idol (petty, 9 gp)", [ItemDraft("Idol", "treasure", size=0, value=9)]),
    ],
)
def test_a_known_name_brings_its_traits_unless_the_line_says_otherwise(line, items):
    assert read_gear(line, KNOWN) == items


def test_indents_and_headings_say_where_items_go():
    items = read_gear(
        "Gear:\r\n- Satchel\r\n  - Flute\r\n- Axe\r\n\r\nOn the mule:\r\n- Full plate"
    )
    assert [(item.name, item.inside, item.in_stash, item.worn) for item in items] == [
        ("Satchel", None, False, False),
        ("Flute", 0, False, False),
        ("Axe", None, False, False),
        ("Full plate", None, True, False),
    ]


def test_a_long_name_is_kept_whole_in_the_notes():
    [item] = read_gear("X" * 90)
    assert (len(item.name), item.notes) == (80, "X" * 90)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Axe\nTent (21 slots)", "Line 2: 21 is too many"),
        ("1000 torches", "999"),
        ("Axe\n" * 201, "200 items"),
        ("Gear:\n---", "no gear"),
        ('{"hp": 3}', "JSON"),
    ],
)
def test_what_cannot_be_gear_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_gear(text)


PIECES = [*"\n\n  ,:-#()[]x*/0139_²", "sack", "torch", " uses", " slots", " gp", "petty", "holds "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_any_text_gives_items_that_can_be_stored_or_a_refusal(text):
    try:
        items = read_gear(text, KNOWN)
    except Refusal:
        return
    for index, item in enumerate(items):
        assert 0 < len(item.name) <= 80
        assert max(item.size, item.capacity) <= 20
        assert item.uses <= item.max_uses <= 999
        assert item.inside is None or (item.inside < index and items[item.inside].capacity)
