import pytest

from campaigns.actions.party import characters
from campaigns.journal import game
from campaigns.models import Character, Item
from rules.models import Gear
from tests.campaigns.helpers import edit_settings, grind, submitted

NEW_ITEM = {
    "kind": "equipment",
    "size": 1,
    "max_uses": 0,
    "capacity": 0,
    "value": 0,
    "burn_minutes": 0,
}


@pytest.fixture
def table(cast):
    return cast.stair


def edit_item(table, item, **changes):
    return submitted(table.get("edit-item", item).context["form"], **changes)


def test_a_sheet_opened_at_guard_6_and_renamed_after_a_grind_leaves_guard_at_4(table):
    tam = table.character("Tam")
    typed = submitted(table.get("edit-character", tam).context["form"], name="Tamsin")
    assert typed["guard"] == 6
    grind(table, "Tam")
    table.do("edit-character", tam, **typed)
    assert table.character("Tamsin").guard == 4


def test_the_form_carries_what_it_showed(table):
    assert 'name="initial-guard" value="6"' in table.text("edit-character", table.character("Tam"))


def test_a_save_that_changes_nothing_makes_no_entry(table):
    tam, revision = table.character("Tam"), table.campaign.revision
    table.do("edit-character", tam, **submitted(table.get("edit-character", tam).context["form"]))
    assert table.campaign.revision == revision


def test_a_new_character_has_three_full_saves_a_d6_of_guard_and_the_kit(table):
    form = table.get("add-character").context["form"]
    table.do("add-character", **submitted(form, name="Pell", save2=14))
    pell = table.character("Pell")
    assert (pell.guard_dice, pell.slots, pell.save2, pell.save2_max) == ("1d6", 10, 14, 14)
    assert pell.item_set.count() == Gear.objects.filter(in_kit=True).count() > 3


def test_saves_are_named_by_the_campaign(table):
    edit_settings(table, save_names="Body; Grace; Nerve")
    table.do("adjust", table.character("Tam"), field="save3", by=-1)
    assert table.told() == ["Tam’s Nerve: 9 → 8."]


@pytest.mark.parametrize(("amount", "left"), [(3, (1, 11)), (6, (0, 9)), (99, (0, 0))])
def test_damage_takes_guard_first_and_the_rest_from_the_chosen_save(table, amount, left):
    table.do("damage", table.character("Wren"), amount=amount, save="save2")
    assert (table.character("Wren").guard, table.character("Wren").save2) == left


def test_coins_cannot_be_overspent(table):
    tam = table.character("Tam")
    table.do("adjust", tam, field="coins", by=5)
    table.refused(
        "has only 5 coins, which is 2 too few", "adjust", tam, field="coins", by=7, spend="on"
    )


def test_conditions_are_added_once_in_any_case_and_cleared(table):
    tam = table.character("Tam")
    table.do("add-conditions", tam, conditions="Cold, wet;  COLD")
    table.do("clear-condition", tam, condition="wet")
    assert table.character("Tam").conditions == ["Cold"]


def test_a_part_used_ration_moved_twice_keeps_its_uses(table):
    rations = table.item("Bram", "Rations")
    table.do("spend", rations)
    table.do("stash", rations)
    table.do("hand-over", rations, character_id=table.character("Isolde").pk)
    assert table.item("Isolde", "Rations").uses == 2


def test_moving_onto_a_filled_slot_swaps(table):
    isolde = table.character("Isolde")
    table.do("move", table.item("Isolde", "Knife"), character=isolde.pk, offset=0)
    assert [table.item("Isolde", name).offset for name in ("Knife", "Short bow")] == [0, 2]


def test_an_item_cannot_be_moved_to_someone_elses_slot(table):
    knife, tam = table.item("Isolde", "Knife"), table.character("Tam")
    table.refused("no longer there", "move", knife, character=tam.pk, offset=9)


def test_a_container_that_would_pass_20_slots_is_refused_with_the_reason(table):
    tam, sack = table.character("Tam"), Gear.objects.get(name="Sack").pk
    table.do("gear", tam, gear=sack)
    table.refused("Tam would have 24 slots", "gear", tam, gear=sack)


def test_a_sack_starts_in_hand_and_base_friction_says_why(table):
    table.do("gear", table.character("Tam"), gear=Gear.objects.get(name="Sack").pk)
    assert "Base friction 2: Bram and Tam are fully encumbered" in table.text("expedition")


def test_only_those_with_the_party_count(table):
    table.act(characters.edit, table.character("Bram").pk, status="away")
    assert "Base friction 1: the party hauls the Bronze idol." in table.text("expedition")


def test_an_item_that_grows_moves_to_where_it_fits(table):
    knife = table.item("Isolde", "Knife")
    table.do("edit-item", knife, **edit_item(table, knife, size=2))
    assert table.item("Isolde", "Knife").offset == 6


def test_a_refused_item_keeps_what_was_typed(table):
    typed = NEW_ITEM | {"name": "A whole ladder", "size": 9}
    page = table.refused("no room", "new-item", table.character("Tam"), **typed)
    assert 'value="A whole ladder"' in page
    assert not Item.objects.filter(name="A whole ladder").exists()


def test_a_new_treasure_is_worth_its_value_and_a_mishap_takes_a_tenth(table):
    table.do("stash-item", **NEW_ITEM | {"name": "Pearls", "kind": "treasure", "value": 255})
    table.do("mishap", table.item(None, "Pearls"))
    assert table.told() == ["Marred: the Pearls, 255 → 229."]


def test_an_item_shows_its_own_mishaps_and_repairs(table):
    shield = table.item("Bram", "Shield")
    table.do("mishap", shield, note="an ogre’s club")
    table.do("mishap", table.item("Bram", "Crowbar"))
    table.do("peril")
    table.do("repair", shield)
    history = table.get("item", shield).context["history"]
    assert [line.text for line in history] == [
        "Repaired: Bram’s Shield.",
        "Damaged: Bram’s Shield.",
    ]
    assert history[1].detail.startswith("an ogre’s club")


def test_a_removed_characters_gear_goes_to_the_stash(table):
    staff = table.item("Wren", "Staff")
    table.do("remove-character", table.character("Wren"))
    staff.refresh_from_db()
    assert (staff.archived, staff.character) == (False, None)


def test_past_the_limit_a_character_is_refused(table, monkeypatch):
    monkeypatch.setitem(game.LIMITS, Character, 4)
    form = table.get("add-character").context["form"]
    table.refused("can have 4 characters", "add-character", **submitted(form, name="Pell"))


def test_names_stay_text_on_every_page(cast, table):
    name = "<script>alert('\"')</script>"
    table.act(characters.edit, table.character("Tam").pk, name=name, conditions=[name], notes=name)
    table.do("new-item", table.character(name), **NEW_ITEM | {"name": name, "notes": name})
    edit_settings(table, name=name, save_names="<script>, b, c")
    tam, item, phone = table.character(name), table.item(name, name), table.join(name)
    pages = [
        table.text(route) for route in ("expedition", "party", "journal", "breather", "invite")
    ]
    pages += [each.text("vitals", tam) + each.text("item", item) for each in (table, phone)]
    pages += [table.text("character", tam), *map(phone.text, ("home", "sheet", "journal", "seat"))]
    for page in pages:
        assert "&lt;script&gt;" in page
        assert "<script>" not in page


def test_an_edit_neither_empties_an_item_nor_refills_it(table):
    arrows = table.item("Isolde", "Arrows")
    table.refused("Spend the last", "edit-item", arrows, **edit_item(table, arrows, uses=0))
    Item.objects.filter(pk=arrows.pk).update(uses=0)
    table.do("edit-item", arrows, **edit_item(table, arrows, name="Empty quiver"))
    assert table.item("Isolde", "Empty quiver").uses == 0


def test_with_no_starting_kit_in_the_library_none_is_offered(table):
    Gear.objects.update(in_kit=False)
    table.do("add-character", **submitted(table.get("add-character").context["form"], name="Pell"))
    assert not table.character("Pell").item_set.exists()


def test_known_gear_on_one_line_is_several_items(table):
    table.do("stash-list", text="Sword, shield; Rope, 50 ft, a glass eye (petty, 5 gp)")
    assert table.told() == ["On the ground: Sword, Shield, Rope, 50 ft and Glass eye."]


def test_a_lowered_save_shows_on_the_party_pages(cast, table):
    table.do("damage", table.character("Wren"), amount=99, save="save1")
    assert "STR 0/8" in table.text("expedition")
    assert "STR 0/8" in cast.isolde.text("home")
