import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.errors import Refusal
from rules.importers.party.gear import ItemDraft
from rules.importers.party.kettlewright import read_character

WREN = {
    "id": 41,
    "name": "Wren",
    "hp": 3,
    "hp_max": 5,
    "strength": "9",
    "strength_max": "11",
    "dexterity": 14,
    "dexterity_max": 14,
    "willpower": 7.0,
    "gold": "1,200",
    "deprived": True,
    "panicked": "false",
    "armor": "0",
    "background": "Eel catcher",
    "": [],
    "containers": [{"id": 0, "name": "Main", "slots": "8"}],
}


def wren(*items, **fields):
    return read_character(json.dumps(WREN | {"items": items} | fields))


def item(name, *tags, location=0, **fields):
    return {"name": name, "tags": tags, "location": location, "description": "-"} | fields


def with_container(name, slots):
    return [*WREN["containers"], {"id": 1, "name": name, "slots": slots}]


def places(draft):
    return [(each.name, each.size, each.inside, each.in_stash) for each in draft.items]


def test_the_sheet_is_read_though_numbers_are_strings():
    draft = wren()
    assert (draft.name, draft.guard, draft.coins, draft.slots) == ("Wren", 3, 1_200, 8)
    assert draft.saves == (("STR", 9, 11), ("DEX", 14, 14), ("WIL", 7, 7))
    assert (draft.conditions, draft.warnings) == (("Deprived",), ())


def test_what_has_no_field_goes_to_the_notes():
    notes = wren(pets=["Otter"]).notes
    assert notes == "Maximum HP: 5\n\nBackground: Eel catcher\n\nPets: Otter"


def test_tags_give_sizes_and_uses():
    draft = wren(
        item("Cap", "petty", petty=[]),
        item("Gaff", "d8", "Bulky", description="Barbed."),
        item("Rations", "uses", uses="2"),
        item("Eel charm", "charges", charges=0, max_charges=3),
        item("Fatigue"),
        item("Harness", "3 Armor"),
    )
    assert draft.items == (
        ItemDraft("Cap", size=0),
        ItemDraft("Gaff", size=2, notes="Barbed.", damage="d8"),
        ItemDraft("Rations", "consumable", uses=2, max_uses=2, is_ration=True),
        ItemDraft("Eel charm", "consumable", uses=0, max_uses=3),
        ItemDraft("Fatigue"),
        ItemDraft("Harness", is_armor=True, worn=True, armor=3),
    )


def test_a_carried_container_takes_the_slots_that_stood_for_its_load():
    load = [item("Carrying Creel")] * 2
    draft = wren(*load, item("Net", location="1"), containers=with_container("Creel", 4))
    assert places(draft) == [("Creel", 2, None, False), ("Net", 1, 0, False)]
    assert draft.items[0].capacity == 4


@pytest.mark.parametrize(("name", "slots"), [("Cart", 4), ("Creel", 13)])
def test_a_cart_or_what_would_pass_20_slots_goes_to_the_stash_and_its_load_stays(name, slots):
    load = item(f"Carrying {name}")
    draft = wren(load, item("Net", location=1), containers=with_container(name, slots))
    assert places(draft) == [("Net", 1, None, True), (f"Carrying {name}", 1, None, False)]
    assert "is set down" in draft.warnings[0]


def test_what_does_not_fit_goes_to_the_stash():
    draft = wren(*[item("Oar", "bulky")] * 5)
    assert [each.in_stash for each in draft.items] == [False] * 4 + [True]
    assert "Oar does not fit" in draft.warnings[0]


def test_numbers_and_names_past_their_limits_are_brought_back_with_a_warning():
    draft = wren(name="W" * 61, hp="lots", gold=-3, dexterity_max=5_000)
    assert (len(draft.name), draft.guard, draft.coins, draft.saves[1].maximum) == (60, 0, 0, 999)
    assert len(draft.warnings) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(WREN)[:-20], "cut short"),
        (json.dumps([WREN, WREN]), "2 characters"),
        (json.dumps(WREN | {"items": "Net"}), "should be a list"),
        ('{"name": "Sky", "results": []}', "Foundry table"),
        ('{"format": "grindstone-campaign"}', "Grindstone campaign"),
        ('{"name": "Wren"}', "not a Kettlewright character"),
        ("Net\nGaff", "not JSON"),
    ],
    ids=lambda value: value[-20:],
)
def test_other_files_are_refused_for_what_they_are(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_character(text)


words = st.sampled_from(["Creel", "Carrying Creel", "bulky", "petty", "uses", "1", "\0", "\ud800"])
scalars = st.none() | st.booleans() | st.integers(-1, 25) | st.floats() | words
values = scalars | st.lists(scalars, max_size=3)
keys = st.sampled_from(["id", "name", "tags", "location", "uses", "charges", "slots", "\ud800"])
objects = st.lists(st.dictionaries(keys, values) | scalars, max_size=12)


@given(st.dictionaries(st.sampled_from(list(WREN)), values), objects, objects)
def test_any_sheet_gives_a_character_that_fits(fields, items, containers):
    draft = wren(*items, **fields | {"containers": containers})
    own = [each for each in draft.items if not each.in_stash and each.inside is None]
    assert sum(each.size for each in own) <= draft.slots
    assert draft.slots + sum(each.capacity for each in own) <= 20
    assert all(0 <= save.current <= save.maximum <= 999 for save in draft.saves)
    shown = [draft.name, draft.notes, *draft.warnings]
    assert b"\0" not in "".join(shown + [each.name + each.notes for each in draft.items]).encode()


def test_dice_armor_and_blast_are_kept():
    axe, helm = wren(item("Axe", "d6 + d6", "blast", "old"), item("Helm", "1 Armor")).items
    assert (axe.damage, axe.blast, axe.notes, helm.armor) == ("d6+d6", True, "old", 1)


def test_text_that_kettlewright_escaped_is_read_as_it_was_typed():
    draft = wren(item("Bell &amp; book"), name="Ash &amp; Oak", bonds="&#34;R&copy&#39;s&quot;")
    assert (draft.name, draft.items[0].name) == ("Ash & Oak", "Bell & book")
    assert 'Bonds: "R&copy\'s"' in draft.notes
