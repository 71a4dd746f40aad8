"""Taking back the last change, and saving from two tabs."""

import pytest
from django.urls import reverse

from campaigns.models import PoolRoll
from rules.models import Creature, Environment, GrindOrder, LastChange, Table
from tests.campaigns.helpers import submitted
from tests.campaigns.library.helpers import opened, save, stored, take_back, texts
from tests.pasting import as_posted


@pytest.fixture
def omens(cast):
    table = stored(cast.user, "Omens", "Crow", "Comet", "Bell", note="Mine")
    table.rows.first().creatures.set(Creature.objects.filter(name="Cave bear"))
    return table


def value(table):
    return Table.objects.get(pk=table.pk).value()


def test_an_edit_of_a_table_is_taken_back_and_redone(cast, omens):
    caller, before = stored(cast.user, "Night", "[[Omens]]"), value(omens)
    edits = {"rows_0_met": "", "rows_1_DELETE": "on", "rows_3_low": 4, "rows_3_text": "Fog"}
    save(cast.stair, omens, name="Signs", dice="d4", **edits)
    after = value(omens)
    assert "Undo the edit of Omens" in cast.stair.text("table", omens)
    take_back(cast.stair)
    assert (value(omens), texts(caller)) == (before, ["[[Omens]]"])
    take_back(cast.stair)
    assert (value(omens), texts(caller)) == (after, ["[[Signs]]"])
    assert after != before


def test_a_save_that_changes_nothing_leaves_the_last_change_in_reach(cast, omens):
    save(cast.stair, omens, rows_0_text="Rook")
    assert save(cast.stair, omens).status_code == 303
    take_back(cast.stair)
    assert texts(omens)[0] == "Crow"


def test_a_deleted_table_comes_back_once(cast, omens):
    before = value(omens)
    cast.stair.do("delete-table", omens)
    change = LastChange.objects.get()
    assert cast.rival.post("library-undo", change).status_code == 404
    take_back(cast.stair)
    assert cast.stair.post("library-undo", change).status_code == 404
    assert value(omens) == before


def test_an_environments_edit_and_deletion_are_taken_back(cast, omens):
    moor = Environment.objects.create(owner=cast.user, name="Moor", events=omens)
    dungeon = cast.stair.expedition.environment_id
    cast.stair.do("travel", environment=moor.pk)
    cast.stair.turn("2 3 4")
    form = cast.stair.get("edit-environment", moor).context["form"]
    cast.stair.do("edit-environment", moor, **submitted(form, name="Fen", events="", light="day"))
    assert "Fen" in cast.isolde.text("home")
    take_back(cast.stair)
    assert "Moor" in cast.isolde.text("home")
    cast.stair.do("travel", environment=dungeon)
    cast.stair.do("delete-environment", moor)
    take_back(cast.stair)
    moor.refresh_from_db()
    assert (moor.events, moor.light, PoolRoll.objects.get().environment) == (omens, "always", moor)


def test_what_an_admin_has_since_deleted_does_not_come_back_with_it(cast):
    order = GrindOrder.objects.create(name="Shared", conditions="Cold")
    moor = Environment.objects.create(owner=cast.user, name="Moor", grind_order=order)
    cast.stair.do("delete-environment", moor)
    order.delete()
    take_back(cast.stair)
    assert Environment.objects.get(name="Moor").grind_order is None


def test_a_deleted_creature_goes_back_to_its_rows(cast, omens):
    hag = Creature.objects.create(owner=cast.user, name="Hag")
    omens.rows.last().creatures.add(hag)
    cast.stair.do("delete-creature", hag)
    take_back(cast.stair)
    assert omens.rows.last().creatures.get() == hag


def test_two_tabs_each_keep_their_own_changes(cast, omens):
    Table.objects.filter(pk=omens.pk).update(dice="1d5")
    second = opened(cast.stair, omens)
    first = {"rows_0_text": "Rook", "rows_0_met": "", "rows_1_text": "Star", "rows_3_text": "Fog"}
    save(cast.stair, omens, name="Signs", **first)
    assert (
        save(cast.stair, omens, second, rows_0_sign="Caws", rows_2_text="Gong").status_code == 303
    )
    assert (value(omens).name, texts(omens)) == ("Signs", ["Rook", "Star", "Gong", "Fog"])
    assert (value(omens).rows[0].sign, value(omens).rows[0].creatures) == ("Caws", ())


def test_two_changes_to_one_field_are_shown_before_either_is_lost(cast, omens):
    second = opened(cast.stair, omens)
    save(cast.stair, omens, rows_0_text="Rook")
    page = save(cast.stair, omens, second, rows_0_text="Raven")
    assert "Meanwhile this became “Rook”" in page.text
    assert texts(omens)[0] == "Rook"
    save(cast.stair, omens, second | as_posted(page.context["rows"]))
    assert texts(omens)[0] == "Raven"


def test_an_admin_gives_a_row_creatures_and_links_follow_their_rename(cast):
    gems, loot = stored(None, "Gems", "Opal"), stored(None, "Loot", "[[2 x gems]]")
    address = reverse("admin:rules_table_change", args=[gems.pk])
    rows = cast.client.get(address).context["inline_admin_formsets"][0].formset
    cast.client.post(
        address, as_posted(rows) | {"name": "Jewels", "dice": "d1", "rows-0-met": "Cave bear"}
    )
    assert (texts(loot), gems.rows.get().creatures.get().name) == (["[[2 x Jewels]]"], "Cave bear")
