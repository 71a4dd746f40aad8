"""An edit takes effect or is refused with the reason, and loses nobody else's."""

import pytest

from tests.campaigns.helpers import submitted
from tests.campaigns.world import World


def edited(table, item, **changes):
    return submitted(table.get("edit-item", item).context["form"], **changes)


def edit_item(table, item, **changes):
    table.do("edit-item", item, **edited(table, item, **changes))


def test_when_two_people_add_to_one_note_both_lines_are_kept(cast):
    isolde = cast.stair.character("Isolde")
    cast.isolde.do("notes", isolde, **{"initial-notes": "", "notes": "Owes Tam 5."})
    cast.stair.do("notes", isolde, **{"initial-notes": "", "notes": "Fears water."})
    assert cast.stair.character("Isolde").notes == "Owes Tam 5.\nFears water."


def test_lowering_uses_when_full_lowers_the_uses(cast):
    edit_item(cast.stair, cast.stair.item("Bram", "Rations"), max_uses=2)
    rations = cast.stair.item("Bram", "Rations")
    assert (rations.uses, rations.max_uses) == (2, 2)


def test_raising_a_marred_treasures_value_raises_what_it_is_worth(cast):
    table, comb = cast.stair, cast.stair.item("Tam", "Jade comb")
    table.do("mishap", comb)
    edit_item(table, comb, value=500)
    table.do("mishap", comb)
    assert table.told() == ["Marred: Tam’s Jade comb, 450 → 400."]


def test_a_treasure_marked_down_by_hand_still_loses_value(cast):
    table, comb = cast.stair, cast.stair.item("Tam", "Jade comb")
    table.do("mishap", comb)
    edit_item(table, comb, worth=45)
    table.do("mishap", comb)
    assert table.told() == ["Marred: Tam’s Jade comb, 45 → 33."]


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("Rations", {"wear": "broken"}, "A consumable loses uses"),
        ("Rations", {"uses": 5, "max_uses": 4}, "cannot have 5 uses left"),
        ("Shield", {"max_uses": 3}, "is only for a consumable"),
    ],
)
def test_an_edit_that_would_have_no_effect_is_refused(cast, name, changes, reason):
    item = cast.stair.item("Bram", name)
    cast.stair.refused(reason, "edit-item", item, **edited(cast.stair, item, **changes))


def test_no_two_characters_share_a_name_however_they_come_by_it(cast):
    table, tam = cast.stair, cast.stair.character("Tam")
    renamed = submitted(table.get("edit-character", tam).context["form"], name="bram")
    table.refused("Bram is here already", "edit-character", tam, **renamed)
    added = submitted(table.get("add-character").context["form"], name="BRAM")
    table.refused("Bram is here already", "add-character", **added)


def test_a_repair_from_the_slot_in_downtime_is_a_downtime_action(cast):
    table = World(cast.stair).table
    table.do("repair", table.item("Isolde", "Knife"))
    assert table.crew.downtime().last().character == table.character("Isolde")


def test_a_characters_journal_has_their_light_and_what_was_handed_to_them(cast):
    table, wren = cast.stair, cast.stair.character("Wren")
    table.do("peril")
    table.do("hand-over", table.item("Bram", "Torches"), character_id=wren.pk)
    table.do("light", table.item("Wren", "Torches"))
    table.turn(step="watch")
    page = table.text("journal", character=wren.pk)
    for told in ("Handed to Wren", "will last 1 h", "A light burns out: Wren’s Torches"):
        assert told in page
