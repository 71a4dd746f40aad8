"""Saves, traps and the dice box."""

import pytest


@pytest.fixture
def table(cast):
    return cast.stair


def ids(table, *names):
    return [table.character(name).pk for name in names]


def test_a_save_is_one_tap_and_can_be_changed(cast, table):
    cast.isolde.do("save", table.character("Isolde"), field="save2", die=15)
    assert "Your DEX save passes." in cast.isolde.text("sheet")
    table.do("change", table.events()[0], die=16)
    assert "Isolde’s DEX save fails." in table.text("expedition")
    assert cast.isolde.post("save", table.character("Tam"), field="save2").status_code == 403


def test_a_called_save_is_rolled_on_phones_and_by_the_gm_for_the_slow(cast, table):
    table.do(
        "call-save",
        character_ids=ids(table, "Bram", "Isolde", "Tam"),
        field="save3",
        against="the bell",
    )
    assert "Roll a WIL save" in cast.isolde.text("home")
    cast.isolde.do("answer", table.character("Isolde"), die=20)
    assert table.told() == ["Isolde’s WIL save fails: the bell."]
    table.refused("rolled already", "answer", table.character("Isolde"))
    table.do("answer-all")
    context = table.get("expedition").context
    assert [event.values["who"] for row in context["feed"][:2] for event in row.result.events] == [
        "Bram",
        "Tam",
        "Isolde",
    ]
    assert context["table"].called == []


def test_a_call_can_be_called_off(cast, table):
    table.do("call-save", character_ids=ids(table, "Isolde"), field="save1")
    table.do("call-off")
    assert "Roll a STR save" not in cast.isolde.text("home")


@pytest.mark.parametrize(
    ("goes_to", "cost"),
    [("guard", "Guard 6 → 1"), ("armor", "Guard 6 → 4"), ("save3", "WIL 11 → 6")],
)
def test_ruling_a_trap_ignores_armor_and_harm_can_go_straight_to_a_save(table, goes_to, cost):
    table.do(
        "harm", character_ids=ids(table, "Bram"), damage="5", source="The pit", goes_to=goes_to
    )
    assert table.told() == [f"The pit hit Bram: {cost}."]
    assert f"hit Bram: {cost}" in table.text("expedition")


def test_each_makes_their_own_save_to_avoid_a_trap(table):
    table.do(
        "harm", character_ids=ids(table, "Bram", "Tam"), damage="2", avoid="save2", goes_to="guard"
    )
    for name, die in (("Bram", 1), ("Tam", 20)):
        [save] = (
            each for each in table.events() if each.key == f"save/{table.character(name).pk}/"
        )
        table.do("change", save, die=die)
    assert (table.character("Bram").guard, table.character("Tam").guard) == (6, 4)


def test_the_dice_box_rolls_any_expression_in_the_open_or_in_secret(cast, table):
    table.do("dice", expression="77D1 + 700", secret="on")
    assert "777" not in shown(cast.isolde)
    table.do("reveal", table.events()[0])
    assert "The GM rolls 77d1+700: 777." in shown(cast.isolde)
    cast.isolde.do("dice", quick="d1", expression="", secret="on")
    assert (table.told(), table.events()[0].public) == (["Isolde rolls 1d1: 1."], True)
    table.refused("is not dice", "dice", expression="lots")


def shown(phone):
    return " ".join(line.text for line in phone.get("home").context["feed"].results[0].lines)


def test_saves_and_dice_work_between_expeditions(table):
    table.do("end")
    table.do("save", table.character("Tam"), field="save1", die=1)
    for route in ("party", "expedition"):
        assert "Tam’s STR save passes." in table.text(route)
