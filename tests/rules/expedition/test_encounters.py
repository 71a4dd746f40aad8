import pytest

from rules.engine.expedition import turn
from rules.engine.expedition.turn import Spoor
from rules.engine.library.tables import Environment, Row
from rules.engine.pool import Face
from rules.engine.results import Match
from tests.rules.builders import BRAM, CRYPT, JEWELSEA, play, scene_of, script, table, texts

GHOULS = CRYPT.encounters.rows[0]


def test_a_spoor_leaves_a_sign_and_that_encounter_waits():
    scene, events = play(scene_of(BRAM), [5, 5], {"spoor/0/row": 1})
    assert (texts(events), scene.spoor) == (["Spoor: gnawed bones."], Spoor((GHOULS,)))


def test_a_second_spoor_brings_that_same_encounter_which_stops_waiting():
    given = {"spoor/0/row": 2, "spoor/0/0/appearing/0:2d4": 5}
    scene, events = play(scene_of(BRAM, spoor=Spoor((GHOULS,))), [5, 5], given)
    assert (texts(events), scene.spoor) == (["Encounter: 5 ghouls."], None)


def test_ruling_the_number_appearing_is_not_rolled_until_arrival():
    roller = script()
    turn.resolve(Match(Face.SPOOR), scene_of(BRAM), JEWELSEA, roller)
    assert list(roller.rolled) == ["spoor/0/row"]


def test_ruling_extras_on_a_sign_are_kept_and_added_to_those_on_arrival():
    scene, _ = play(scene_of(BRAM), [5, 5, 5, 5], {"spoor/0/row": 1})
    assert turn.describe(scene.spoor) == "2d4 ghouls, with 2 extras"
    _, events = play(scene, [5, 5, 5], {"spoor/0/0/appearing/0:2d4": 4})
    assert texts(events) == ["Encounter: 7 ghouls."]


def test_an_encounter_happens_now_and_a_waiting_spoor_keeps_waiting():
    waiting = Spoor((GHOULS,), extras=3)
    given = {"encounter/0/row": 2, "encounter/0/0/appearing/0:1d6": 1}
    scene, events = play(scene_of(BRAM, spoor=waiting), [6, 6, 6], given)
    assert (texts(events), scene.spoor) == (["Encounter: 2 rats."], waiting)


def test_overlapping_encounters_come_together():
    rows = Row(1, 2, "A witch"), Row(1, 2, "3 cats")
    _, events = play(scene_of(environment=Environment(encounters=table("d2", *rows))), [6, 6])
    assert texts(events) == ["Encounter: A witch and 3 cats."]


def test_table_results_and_what_is_waiting_are_the_gms_secret():
    _, events = play(scene_of(BRAM), [4, 4, 5, 5, 6, 6], {"spoor/0/row": 1})
    assert not any(event.public for event in events)
    covers = [event.cover for event in events]
    assert covers == ["The surroundings stir.", "The party finds a sign.", "An encounter!"]
    # The GM may reveal the sign's text, but never its detail.
    assert "ghoul" not in events[1].text
    assert "ghoul" in events[1].detail


@pytest.mark.parametrize(
    "lacking", [None, table("d6"), table("d6", Row(7, 7, "Never"))], ids=["none", "empty", "gap"]
)
def test_with_no_table_or_no_row_the_gm_improvises_and_the_sign_still_waits(lacking):
    scene = scene_of(BRAM, environment=Environment(lacking, lacking))
    scene, events = play(scene, [4, 4, 5, 5, 6, 6])
    assert ["improvise" in event.text + event.detail for event in events] == [True] * 3
    assert scene.spoor == Spoor()
    scene, events = play(scene, [5, 5])
    assert (texts(events), scene.spoor) == (["Encounter: improvise who comes."], None)
