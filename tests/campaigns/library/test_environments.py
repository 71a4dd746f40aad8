import re

import pytest

from campaigns.views.gm.library.urls import ROUTES
from rules.models import Creature, Environment, GrindOrder, Table
from tests.cast import Table as Seat
from tests.pasting import SOUNDS, confirm, imported


@pytest.fixture
def cave(cast):
    """The GM's own copy."""
    cast.stair.do("copy-environment", Environment.objects.get(name="Cave"))
    return Environment.objects.get(owner=cast.user)


@pytest.fixture
def co_gm(cast, cave):
    """Another GM at the same table, where the party is in the first one's cave."""
    Table.objects.filter(owner=cast.user).update(name="Private table")
    GrindOrder.objects.filter(owner=cast.user).update(name="Private order")
    cast.stair.do("travel", environment=cave.pk)
    cast.stair.campaign.gms.add(cast.rival.campaign.owner)
    return Seat(cast.rival.client, cast.stair.campaign)


def test_an_environment_is_copied_with_its_tables_and_order(cast, cave):
    assert cave.value() == Environment.objects.get(name="Cave", owner=None).value()
    assert {part.owner for part in (cave.events, cave.encounters, cave.grind_order)} == {cast.user}


def test_an_environment_is_made_of_own_and_shared_parts(cast):
    table, shared = imported(cast.stair), Table.objects.get(name="Cave events")
    cast.stair.do("add-order", name="Cold", conditions="Chilled, Numb")
    order = GrindOrder.objects.get(owner=cast.user)
    cast.stair.do("edit-order", order, name="Cold", conditions="Numb\nFrozen")
    parts = {"events": shared.pk, "encounters": table.pk, "grind_order": order.pk}
    cast.stair.do("add-environment", name="Ice", **parts)
    ice = Environment.objects.get(owner=cast.user).value()
    assert (ice.events, ice.encounters) == (shared.value(), table.value())
    assert ice.grind_order == ("Numb", "Frozen")


def test_the_players_see_a_new_name_at_once(cast, cave):
    cast.stair.do("travel", environment=cave.pk)
    assert "Cave" in cast.isolde.text("home")
    cast.stair.do("edit-environment", cave, name="Grotto")
    assert "Grotto" in cast.isolde.text("home")


def test_what_is_in_use_is_not_deleted(cast, cave):
    stair = cast.stair
    stair.refused("used by Cave", "delete-order", cave.grind_order)
    stair.do("travel", environment=cave.pk)
    stair.refused("the party is there, in The Drowned Stair", "delete-environment", cave)
    stair.turn("5 5 2")
    stair.do("travel", environment="")
    stair.refused("a spoor waits there", "delete-environment", cave)
    stair.do("end")
    stair.do("delete-environment", cave)
    stair.do("delete-order", cave.grind_order)
    assert not GrindOrder.objects.filter(owner=cast.user).exists()


def test_an_expedition_that_was_taken_back_does_not_hold_its_place(cast, cave):
    cast.stair.do("end")
    cast.stair.do("begin", name="Oops", environment=cave.pk)
    cast.stair.undo()
    cast.stair.do("delete-environment", cave)
    assert not Environment.objects.filter(pk=cave.pk).exists()


OF_ONE_THING = r"(tables|environments|grind-orders|bestiary)/<"


@pytest.mark.parametrize(
    ("path", "route"), [(path, name) for path, _, name in ROUTES if re.match(OF_ONE_THING, path)]
)
def test_another_gms_things_are_not_found_even_by_a_co_gm(cave, co_gm, path, route):
    things = {"tables": cave.events, "environments": cave, "grind-orders": cave.grind_order}
    things["bestiary"] = Creature.objects.create(name="Private", owner=cave.owner)
    assert co_gm.post(route, things[path.partition("/")[0]]).status_code == 404


def test_another_gms_things_are_in_no_list_and_cannot_be_chosen(cave, co_gm):
    assert "Private" not in co_gm.text("tables") + co_gm.text("add-environment")
    for part in ("events", "encounters", "grind_order"):
        chosen = {part: getattr(cave, part).pk}
        co_gm.refused("valid choice", "add-environment", name="Mine", **chosen)


def test_a_co_gm_cannot_change_or_copy_anothers_place_by_importing(cave, co_gm):
    page = confirm(co_gm, SOUNDS, use="here events", place=cave.pk).text
    assert "another GM’s" in page
    assert "As its events" not in page
    assert not Table.objects.filter(name="Night sounds").exists()


def test_a_shared_table_does_not_tell_who_else_uses_it(cast):
    shared = Table.objects.get(name="Cave events")
    cast.rival.do("use-table", shared, use="new events", new_name="Hidden vale")
    assert "Hidden vale" in cast.rival.text("table", shared)
    assert "Hidden vale" not in cast.stair.text("table", shared)
