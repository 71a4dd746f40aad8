"""A phone's next character, after a death."""

import pytest

from campaigns.models import Character, Seat
from tests.campaigns.town.helpers import hire


@pytest.fixture
def bereft(cast):
    phone, pell = cast.isolde, hire(cast.stair)
    Character.objects.filter(pk=pell.pk).update(run_by=phone.character("Isolde"))
    cast.stair.do("death", phone.character("Isolde"), heir="")
    return phone


def seated():
    return Seat.objects.get().character.name


def test_a_player_makes_one_without_asking_and_keeps_their_hireling(bereft):
    bereft.post("seat", name="Odo")
    assert (seated(), Seat.objects.get().wants) == ("Odo", None)
    assert bereft.character("Pell").run_by.name == "Odo"


def test_the_seat_follows_the_undo_and_the_redo_of_a_promotion(cast, bereft):
    bereft.do("take-over", bereft.character("Pell"))
    cast.stair.do("undo", cast.stair.campaign.entries.latest("id"))
    assert seated() == "Isolde"
    cast.stair.redo()
    assert seated() == "Pell"


def test_the_dead_make_no_saves(bereft):
    bereft.refused("makes no saves", "save", bereft.character("Isolde"), field="save1")
