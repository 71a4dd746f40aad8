"""The day and hour, camp, and hunger."""

import pytest

from tests.campaigns.helpers import set_number, state
from tests.campaigns.town.helpers import as_offered, go_to, hire


@pytest.fixture
def table(cast):
    return cast.stair


def supplies(table):
    return table.get("expedition").context["table"].supplies


def test_every_step_moves_the_clock_on_every_screen(cast, table):
    phone = cast.isolde
    table.turn("2 3 4", step="watch")
    table.turn("2 3 4 5")
    display = table.client.get(f"/display/{table.campaign.display_token}/").text
    for page in (table.text("expedition"), phone.text("home"), display):
        assert "Day 1, 12:10" in page


@pytest.mark.parametrize("typed", ["21:30", "21.30", "9:30 pm"])
def test_the_gm_sets_the_clock_and_nothing_burns_down(table, typed):
    table.do("light", table.item("Bram", "Torches"))
    table.do("time", day=3, time=typed)
    now = supplies(table)
    assert (now.when, now.is_night, now.no_light) == ("Day 3, 21:30", True, False)
    table.undo()
    assert supplies(table).when == "Day 1, 08:00"


def test_an_environment_sets_its_usual_step_and_the_main_button_names_it(table):
    go_to(table, "Forest")
    assert "Next watch" in table.text("expedition")
    go_to(table, "Dungeon")
    assert "Next turn" in table.text("expedition")


def test_ruling_a_camp_is_two_watches_with_a_meal_and_rerolls_guard(table):
    set_number(table, "Wren", "guard", 0)
    before = state(table)
    as_offered(table, "camp", faces="2 3 4", then="2 3 4 5")
    assert (table.expedition.turn, supplies(table).when) == (2, "Day 1, 16:00")
    assert table.character("Wren").guard > 0
    assert supplies(table).food_days == 1
    table.undo()
    assert state(table) == before


def test_ruling_an_encounter_stops_the_camp_there_and_guard_is_not_rerolled(table):
    set_number(table, "Wren", "guard", 0)
    table.do("camp", faces="6 6 2")
    assert table.told()[-1] == "The camp is interrupted, in its first watch."
    assert (table.expedition.turn, table.character("Wren").guard) == (1, 0)


def test_ruling_whoever_ends_a_day_unfed_is_named_and_a_condition_is_offered(table):
    hire(table, "Mule", "beast")
    table.do("peril")
    table.do("time", day=2, time="12:00")
    tam, rations = table.character("Tam"), table.item("Tam", "Rations")
    table.do("breather", step="watch", **{f"{tam.pk}-ration": rations.pk})
    table.do("turns", step="watch", most=2)
    [event] = [each for each in table.events() if each.code == "unfed"]
    assert event.text == "Day 2 ends. Unfed: Bram, Isolde and Wren."
    assert table.character("Bram").conditions == []
    table.do("starve", event)
    held = [table.character(name).conditions for name in ("Bram", "Tam", "Mule")]
    assert held == [[event.values["condition"]], [], []]
    table.refused("already", "starve", event)


def test_food_is_a_ration_a_day_for_each_adventurer_and_none_for_a_beast(table):
    hire(table, "Mule", "beast")
    assert supplies(table).food_days == 2
    hire(table)
    assert supplies(table).food_days == 1


def test_a_typed_die_is_the_nights_for_someone_who_has_eaten_already(table):
    table.do("peril")
    set_number(table, "Wren", "guard", 0)
    wren = table.character("Wren").pk
    table.refused("only with a ration", "camp", **{f"{wren}-roll": 5})
    meal = {f"{wren}-ration": table.item("Wren", "Rations").pk, f"{wren}-roll": 1}
    table.do("breather", step="turn", **meal)
    table.do("camp", **{f"{wren}-roll": 5})
    assert "Wren sleeps: Guard 1 → 5." in table.told()
