"""A Score's rolls, stress and harm, ruling by ruling."""

import pytest

from rules.engine.crew import action_roll, score, stress
from rules.engine.crew.event_effects import EffectKind, EventEffect, terms_in
from rules.engine.crew.score import Effect, Outcome, Position, RollKind
from rules.engine.errors import Refusal
from rules.engine.events import Who
from tests.rules.cases import load

VEGA, SABLE = Who(1, "Vega"), Who(2, "Sable")


@pytest.mark.parametrize("case", load("score")["resistance"])
def test_resistance_costs_six_less_the_die(case):
    cost = stress.cost_of_resisting(action_roll.read(case["rating"], case["dice"]))
    assert stress.mark(case["stress"], cost, 9)._asdict() == case["after"]


@pytest.mark.parametrize(
    ("pool", "faces", "outcome", "opening"),
    [
        (2, [3, 1], "failure", "desperate"),
        (2, [4, 1], "partial", "risky"),
        (2, [6, 5], "success", "controlled"),
        (2, [6, 6], "critical", "controlled"),
        (0, [6, 6], "success", "controlled"),
        (-1, [6, 2], "failure", "desperate"),
    ],
)
def test_a_roll_is_read_by_its_highest_die_and_sets_the_opening(pool, faces, outcome, opening):
    result = score.outcome(pool, faces)
    assert (result, result.opening) == (outcome, opening)


def test_a_critical_has_the_next_effect_and_above_great_is_five_ticks():
    ticks = [score.effect_of(each, [], Outcome.CRITICAL).ticks for each in score.STATED_EFFECTS]
    assert ticks == [2, 3, 5]


def test_one_can_push_for_a_die_and_for_effect_at_two_stress_each():
    both = [score.push(VEGA), score.push(VEGA, for_effect=True)]
    score.check(both)
    assert (score.pool(2, both, VEGA.id), score.effect_of(Effect.STANDARD, both)) == (3, "great")
    assert [each.stress for each in both] == [2, 2]


def test_a_bargain_goes_with_a_push_for_effect_but_never_for_a_die():
    score.check([score.bargain(VEGA), score.push(VEGA, for_effect=True)])
    with pytest.raises(Refusal, match="not both"):
        score.check([score.bargain(VEGA), score.push(VEGA)])


def test_in_a_group_one_may_take_a_bargain_while_another_pushes():
    counted = [score.bargain(VEGA), score.push(SABLE)]
    score.check(counted)
    assert [score.pool(1, counted, each.id) for each in (VEGA, SABLE)] == [2, 2]


def test_only_one_teammate_assists():
    with pytest.raises(Refusal, match="Only one"):
        score.check([score.assist(SABLE, VEGA), score.assist(Who(3, "Imre"), VEGA)])


def test_two_harms_of_one_level_are_one_penalty():
    harm = [(2, "Concussed"), (2, "Burned"), (1, "Bruised"), (3, "Shot")]
    offered = score.penalties(VEGA, harm)
    assert [(each.dice, each.effect) for each in offered] == [(-1, 0), (0, -1)]
    assert score.effect_of(Effect.LIMITED, offered).ticks == 0


def test_an_attribute_counts_its_rated_actions():
    assert stress.attributes([4, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0]) == (1, 4, 0)


def test_harm_that_finds_its_level_full_moves_up_to_fatal():
    boxes, levels = dict.fromkeys(stress.HARM_BOXES, ""), []
    for _ in range(7):
        box = stress.box_for(1, boxes)
        boxes[box] = "Cut"
        levels.append(stress.HARM_BOXES[box])
    assert levels == [1, 1, 2, 2, 3, 4, 4]


def test_an_event_is_offered_only_where_it_could_apply():
    dice, step = EventEffect(EffectKind.DICE, 1), EventEffect(EffectKind.POSITION, 1)
    assert dice.offered_on(RollKind.RESIST, secret=False) == []
    assert score.pool(2, dice.offered_on(RollKind.FORTUNE, secret=False)) == 3
    offered = step.offered_on(RollKind.ENGAGEMENT, secret=False)
    assert score.position_of(Position.DESPERATE, offered) == "risky"
    assert score.position_of(Position.CONTROLLED, offered) == "controlled"


def test_a_term_is_explained_only_where_it_appears():
    assert [each.split(":")[0] for each in terms_in("Sensors are volatile.")] == ["Volatile"]
    assert terms_in("All is well.") == ()
