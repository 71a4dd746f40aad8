"""A Friction event's effect goes with its words."""

import pytest

from campaigns.actions.crew import friction_table
from campaigns.models import OwnOperation
from rules.engine.crew import effect_words
from rules.engine.crew.action_roll import Result
from rules.models import Operation


@pytest.mark.parametrize(
    ("cell", "sure", "offered"),
    [
        ("Nothing is Unreliable today.", "None", 1),
        ("Sleet falls, and ropes are Unreliable.", "Unreliable: ropes", 1),
        ("–1d to sneaking", "−1d: sneaking", 1),
        ("Sensors are Unreliable.", "Unreliable: Sensors", 1),
        ("+1d to Study and -1 position", "None", 2),
        ("Your informant is unreliable", "None", 1),
        ("The comms are no longer Unreliable", "None", 1),
        ("The lanes are slow.", "None", 0),
    ],
)
def test_an_effect_is_guessed_only_where_the_words_leave_no_doubt(cell, sure, offered):
    assert (str(effect_words.sure(cell)), len(effect_words.possible(cell))) == (sure, offered)


def own(table, name="Science"):
    return OwnOperation.objects.get(campaign=table.pk, name=name, archived=False)


@pytest.mark.parametrize(
    ("reword", "effect"),
    [
        (lambda old: "+2d to Study", "+2d: Study"),
        (lambda old: "The lab is cold.", "None"),
        (lambda old: old.replace("adly", "oorly"), "Unreliable: sensors"),
    ],
)
def test_a_reworded_cell_has_the_effect_of_its_new_words(cast, reword, effect):
    stock = Operation.objects.get(name="Science")
    text = reword(stock.annoyance)
    cast.haul.act(friction_table.copy)
    cast.haul.act(friction_table.edit, own(cast.haul).pk, {}, annoyance=text)
    cells = {f"form-0-{result}": stock.event(result) for result in Result}
    grid = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-id": stock.pk, "_save": "1"}
    cast.client.post("/admin/rules/operation/", grid | cells | {"form-0-annoyance": text})
    stock.refresh_from_db()
    assert [str(each.effect(Result.ANNOYANCE)) for each in (own(cast.haul), stock)] == [effect] * 2


def test_a_pending_event_says_that_its_table_has_changed_and_can_be_read_again(cast):
    table = cast.haul
    table.act(friction_table.copy)
    table.act(friction_table.edit, own(table).pk, {}, annoyance="1d1 rats")
    table.do("start-score", name="A job", operation=own(table).pk)
    table.do("end-score", magnitude="minor", reduction=0)
    table.do("end-downtime", faces="44", operation=own(table).pk)
    assert "The table has changed" not in table.text("crew")
    table.act(friction_table.edit, own(table).pk, {}, annoyance="2d1 eels")
    assert "The table has changed" in table.text("crew")
    table.do("column", operation=own(table).pk)
    assert (table.crew.roll.text, "The table has changed" in table.text("crew")) == (
        "2 eels",
        False,
    )


def test_a_pastes_preview_lets_the_gm_choose_each_effect(cast):
    grid = "Type|1|2-3|4-5|6|66\nHeist|+1d to Hack|Calm|Your fence is unreliable|Worse|Worst"
    read = cast.haul.post("paste-friction-table", grid=grid).context["pasted"].digest
    chosen = {"effect-0-boon": "", "effect-0-annoyance": "Unreliable: Your fence"}
    cast.haul.do("paste-friction-table", grid=grid, read=read, **chosen)
    assert list(own(cast.haul, "Heist").effects) == ["annoyance"]
