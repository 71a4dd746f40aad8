"""The checks that the pool replaces, ruling by ruling."""

from dataclasses import replace

import pytest

from rules.engine import procedures
from rules.engine.errors import Refusal
from rules.engine.expedition.scene import Light
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Face
from rules.engine.results import NOTHING
from tests.rules.builders import BRAM, ROPE, WREN, held, scene_of, script, take, texts

CLASSIC, OVERLOADED, UNDERCLOCK = map(HouseRules, ("classic", "overloaded", "underclock"))
TORCH, LAMP = Light(1, "Torch", 1800), Light(2, "Lamp", 7200)


def play(rules, *throws, scene=None, given=None, breather=False, **checks):
    """The scene after a turn for each throw, and the last turn's events."""
    scene = (scene or scene_of(BRAM, WREN)).remembering(checks)
    for faces in throws:
        roller = script({"pool": faces, **(given or {})})
        scene, _, events = take(scene, rules, roller, breather=breather)
    return scene, events


def codes(events):
    return [event.code for event in events]


@pytest.mark.parametrize(("face", "told"), [(1, ["encounter"]), (2, [])])
def test_the_classic_check_falls_on_every_second_turn_and_1_is_an_encounter(face, told):
    assert codes(play(CLASSIC, (), [face])[1]) == told
    assert codes(play(CLASSIC, (), [6], (), [face])[1]) == told


def test_a_die_typed_between_checks_is_refused():
    with pytest.raises(Refusal, match="No check falls on this turn"):
        play(CLASSIC, [1])


def test_house_rule_how_often_and_the_chance_in_6():
    rules = replace(CLASSIC, check_every=3, check_chance=2)
    assert [codes(play(rules, (), (), [face])[1]) for face in (2, 3)] == [["encounter"], []]


def test_checks_made_more_frequent_are_due_at_once():
    assert procedures.of(CLASSIC, {"since": 5}).dice == 1


def test_each_face_of_the_overloaded_die_means_something():
    scene = replace(scene_of(BRAM), lights=(TORCH,))
    told = [codes(play(OVERLOADED, [face], scene=scene)[1])[0] for face in range(1, 7)]
    assert told == [
        "encounter",
        "spoor",
        "environment",
        "exhaustion",
        "light.guttered",
        "light.spent",
    ]


@pytest.mark.parametrize(
    ("rules", "sign", "encounter"), [(OVERLOADED, [2], [1]), (UNDERCLOCK, [3], [4])]
)
def test_ruling_a_sign_waits_a_second_is_of_the_same_and_it_is_the_next_encounter(
    rules, sign, encounter
):
    rats, ghouls = ({"spoor/0/row": n, "encounter/0/row": n} for n in (2, 1))
    scene, first = play(rules, sign, given=rats, count=6)
    scene, second = play(rules, sign, scene=scene, given=ghouls)
    assert texts(first) == texts(second) == ["Spoor: droppings."]
    assert first[0].cover == second[0].cover
    scene, met = play(rules, encounter, scene=scene, given=ghouls)
    assert "rat" in met[0].text
    assert scene.spoor is None


def test_ruling_exhaustion_without_a_breather_gives_everyone_the_next_condition():
    scene, events = play(OVERLOADED, [4], [3])
    assert texts(events)[:2] == ["Bram is now Hungry.", "Wren is now Hungry."]
    assert codes(play(OVERLOADED, [3], scene=scene)[1]) == ["environment"]


def test_ruling_a_breather_answers_exhaustion():
    assert codes(play(OVERLOADED, [4], [3], breather=True)[1]) == ["environment"]


def test_waived_exhaustion_asks_for_nothing():
    scene, _ = play(OVERLOADED, [4], given={"exhaustion/0/waived": True})
    assert scene.checks == {"exhausted": 0}


@pytest.mark.parametrize(("face", "left"), [(5, [3600, 900]), (6, [7200, 0])])
def test_ruling_guttering_halves_each_light_and_the_one_with_least_left_goes_out(face, left):
    scene, _ = play(OVERLOADED, [face], scene=replace(scene_of(BRAM), lights=(LAMP, TORCH)))
    assert [light.left for light in scene.lights] == left


@pytest.mark.parametrize("face", [5, 6])
def test_with_nothing_lit_the_result_is_still_told(face):
    assert codes(play(OVERLOADED, [face])[1]) == ["light.none"]


def test_house_rule_a_face_can_be_grind_inventory_or_nothing():
    rules = replace(OVERLOADED, face_1=Face.GRIND, face_2=Face.INVENTORY, face_3=NOTHING)
    scene, given = scene_of(BRAM, held(ROPE, BRAM)), {"inventory/0/slot": 1}
    after = [play(rules, [face], scene=scene, given=given) for face in (1, 2, 3)]
    assert after[0][0].party.characters[BRAM.id].guard == 4
    assert after[1][0].party.items[ROPE.id].wear == "damaged"
    assert after[2][1] == []


@pytest.mark.parametrize(
    ("count", "faces", "left", "told"),
    [
        (20, [4], 16, []),
        (20, [6, 6, 2], 6, []),
        (7, [4], 3, ["spoor"]),
        (4, [4], 3, ["spoor"]),
        (4, [5], 20, ["encounter"]),
        # Below 0 ends the roll, top face or not.
        (4, [6], 20, ["encounter"]),
        # The count is read after each die: 0 becomes 3, and the roll goes on.
        (6, [6, 1], 2, []),
        (6, [6, 4], 20, ["encounter"]),
        # Passing through 3 is no sign.
        (9, [6, 2], 1, []),
    ],
)
def test_the_underclock(count, faces, left, told):
    scene, events = play(UNDERCLOCK, faces, count=count)
    assert (scene.checks["count"], codes(events)) == (left, told)


def test_each_breather_in_peril_steps_the_die_up_before_that_turns_roll():
    assert play(UNDERCLOCK, [7], breather=True)[0].checks == {"count": 13, "die": 8}
    dice = [play(UNDERCLOCK, *[[1]] * n, breather=True)[0].checks["die"] for n in range(1, 7)]
    assert dice == [8, 10, 12, 20, 20, 20]
    assert procedures.of(UNDERCLOCK).breathe(in_peril=False).die == 6


def test_a_nights_rest_brings_back_the_d6_and_leaves_the_count():
    assert procedures.slept({"count": 9, "die": 12}) == {"count": 9, "die": 6}


@pytest.mark.parametrize(
    ("die", "typed", "faces"),
    [
        (6, "6 2", (6, 2)),
        (6, "662", (6, 6, 2)),
        (6, " 6+2 ", (6, 2)),
        (10, "104", (10, 4)),
        (12, "11", (11,)),
        (12, "12,1", (12, 1)),
        (20, "201", (20, 1)),
    ],
)
def test_the_underclocks_dice_are_read_as_people_type_them(die, typed, faces):
    clock = procedures.of(UNDERCLOCK, {"die": die})
    assert clock.accept(clock.read_typed(typed)) == faces


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("6", "The top face rolls again"),
        ("7", "from 1 to 6, not 7"),
        ("0", "from 1 to 6, not 0"),
        ("60", "not 60"),
        ("4 2", "ends after 1 die"),
        ("four", "Type the number rolled"),
        ("-", "Type the number rolled"),
    ],
)
def test_dice_that_the_underclock_cannot_roll_are_refused(typed, message):
    clock = procedures.of(UNDERCLOCK)
    with pytest.raises(Refusal, match=message):
        clock.accept(clock.read_typed(typed))


@pytest.mark.parametrize("rules", [CLASSIC, OVERLOADED, UNDERCLOCK], ids=lambda each: each.draft)
def test_a_rival_leaves_the_pool_alone_and_has_no_base_friction(rules):
    scene, _ = play(rules, (), (), (), pool=5)
    assert (scene.pool, procedures.of(rules, base=2).base) == (5, 0)


def test_no_two_procedures_share_a_dial_but_the_drafts_of_the_pool():
    names = [dial.name for each in procedures.RIVALS for dial in each.dials]
    assert sorted([*names, "pool"]) == sorted(procedures.DIALS)
