import pytest

from campaigns.actions.party import characters
from campaigns.models import Item
from tests.campaigns.helpers import set_number


@pytest.fixture
def table(cast):
    return cast.stair


def suggested(table, name):
    form, pk = table.get("breather").context["form"], table.character(name).pk
    return form[f"{pk}-ration"].value(), form[f"{pk}-action"].value()


def choices(table, name, **chosen):
    return {f"{table.character(name).pk}-{field}": value for field, value in chosen.items()}


def test_a_breather_feeds_repairs_and_then_passes_a_turn(table):
    set_number(table, "Isolde", "guard", 1)
    rope, rations = table.item("Isolde", "Rope, 50 ft"), table.item("Tam", "Rations")
    table.do("mishap", rope)
    table.do(
        "breather",
        step="turn",
        faces="1 1 2",
        **choices(table, "Isolde", ration=rations.pk, roll=4),
        **choices(table, "Bram", action=f"repair:{rope.pk}"),
        **choices(table, "Wren", action="other", other="maps the stair"),
    )
    assert table.told() == [
        "Repaired by Bram: Isolde’s Rope, 50 ft.",
        "Isolde eats: Guard 1 → 4.",
        "Wren: maps the stair.",
        "Respite: the pool resets.",
    ]
    assert (table.item("Tam", "Rations").uses, table.expedition.turn) == (2, 1)


def test_a_breather_is_never_a_combat_round(table):
    table.refused("valid choice", "breather", step="round")


def test_the_hurt_are_offered_a_ration_their_own_first(table):
    for name in ("Wren", "Isolde"):
        set_number(table, name, "guard", 1)
    assert suggested(table, "Wren")[0] == table.item("Wren", "Rations").pk
    assert suggested(table, "Isolde")[0] == table.item("Bram", "Rations").pk
    assert suggested(table, "Tam")[0] is None


def test_repairs_are_shared_out_and_conditions_cleared(table):
    bow, knife = table.item("Isolde", "Short bow"), table.item("Isolde", "Knife")
    table.do("mishap", bow)
    table.do("mishap", knife)
    table.act(characters.add_conditions, table.character("Bram").pk, "Cold")
    assert [suggested(table, name)[1] for name in ("Bram", "Isolde", "Tam", "Wren")] == [
        "clear:Cold",
        f"repair:{bow.pk}",
        f"repair:{knife.pk}",
        "",
    ]


def test_four_cannot_eat_three_rations_and_the_form_keeps_their_choices(table):
    rations = table.item("Tam", "Rations").pk
    everyone = {}
    for name in ("Bram", "Isolde", "Tam", "Wren"):
        everyone |= choices(table, name, ration=rations)
    page = table.refused(
        "The ration chosen for Wren has run out", "breather", step="turn", **everyone
    )
    assert page.count(f'value="{rations}" selected') == 4


def test_a_players_plan_fills_in_the_gms_form_until_the_breather_is_taken(cast, table):
    rations = table.item("Wren", "Rations").pk
    cast.isolde.do("plan", ration=rations, action="other", other="listens at the door")
    assert suggested(table, "Isolde") == (rations, "other")
    assert "listens at the door" in table.text("breather")
    table.do("breather", step="turn")
    assert table.character("Isolde").plan == {}


def test_broken_gear_is_repaired_in_safety_and_not_in_peril(table):
    shield = table.item("Bram", "Shield")
    table.do("mishap", shield)
    table.do("mishap", shield)
    table.refused("waits for safety", "repair", shield)
    planned = choices(table, "Bram", action=f"repair:{shield.pk}")
    table.refused("no longer to be had", "breather", step="turn", **planned)
    table.do("peril")
    table.do("repair", shield)
    assert table.item("Bram", "Shield").wear == "sound"


def test_guard_dice_typed_beside_no_ration_are_not_dropped(table):
    typed = choices(table, "Bram", ration="", roll=5)
    table.refused("only with a ration", "breather", step="turn", **typed)


def test_the_step_and_the_dice_on_the_page_come_along_into_a_dialog(table):
    for route in ("breather", "turns"):
        form = table.get(route, step="watch", faces="1 2 3").context["form"]
        assert (form["step"].value(), form["faces"].value()) == ("watch", "1 2 3")
    table.do("turns", step="watch", most=5, faces="1 1 3")
    assert (table.told(), table.expedition.seconds) == (["Respite: the pool resets."], 4 * 3600)


def test_two_damaged_things_of_one_name_are_told_apart_by_slot(table):
    table.do("gear-list", table.character("Isolde"), text="Knife")
    for knife in Item.objects.filter(name="Knife"):
        table.do("mishap", knife)
    page = table.text("breather")
    assert "Repair Isolde’s Knife, slot 3" in page
    assert "Repair Isolde’s Knife, slot 7" in page


def test_two_people_are_not_given_one_repair(table):
    shield = table.item("Bram", "Shield")
    table.do("mishap", shield)
    both = {}
    for name in ("Bram", "Tam"):
        both |= choices(table, name, action=f"repair:{shield.pk}")
    table.refused("Bram and Tam are given the same repair", "breather", step="turn", **both)
