"""Shipped rows reach a server that is already in use, and never undo its admin's work."""

import shutil

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules import seed
from rules.models import Gear, Operation, Row, Table
from rules.models.shipped import Shipped, shipped_row

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.postgresql]

OMENS = 'name = "Omens"\ndice = "d2"\nrows = [{{ low = 1, text = "A crow"{} }}]'
CROWS = '[[creatures]]\nname = "Omen crow"'


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Upgrade to a release that has these files as well, and this piece of gear."""
    data = shutil.copytree(seed.DATA, tmp_path / "data")
    monkeypatch.setattr(seed, "DATA", data)

    def ship(gear=None, **files):
        if gear:
            (data / "gear.toml").write_text(f"gear = [{{ {gear} }}]")
        for folder, text in files.items():
            (data / folder).mkdir(exist_ok=True)
            (data / folder / "omens.toml").write_text(text)
        seed.install(apps)

    return ship


def test_with_nothing_new_nothing_is_written():
    with CaptureQueriesContext(connection) as made:
        seed.install(apps)
    assert not [query for query in made if query["sql"].startswith(("INSERT", "UPDATE"))]


def test_a_renamed_sword_gains_its_die_and_keeps_the_admins_name(ship):
    ship('name = "Saber"')
    Gear.objects.filter(name="Saber").update(name="Cutlass", size=3)
    for die in ("d8", "d10"):
        ship(f'name = "Saber", size = 2, damage = "{die}"')
        sword = shipped_row(Gear, "saber")
        assert (sword.name, sword.size, sword.damage) == ("Cutlass", 3, die)


def test_a_field_that_an_admin_set_back_to_its_default_stays_so(ship):
    ship('name = "Saber", damage = "d8"')
    Gear.objects.filter(name="Saber").update(damage="")
    ship('name = "Saber", damage = "d10"')
    assert shipped_row(Gear, "saber").damage == ""


def test_a_row_that_we_rename_is_found_by_its_key(ship):
    was = shipped_row(Gear, "sword")
    ship('key = "sword", name = "Arming sword"')
    assert Gear.objects.get(name="Arming sword") == was


def test_what_an_admin_deleted_stays_deleted_even_if_its_id_is_used_again(ship):
    pk = shipped_row(Gear, "sword").pk
    Gear.objects.filter(pk=pk).delete()
    ship()
    Gear.objects.create(pk=pk, name="Pike")
    ship('name = "Sword", size = 4')
    assert shipped_row(Gear, "sword") is None
    assert Gear.objects.get(pk=pk).size == 1


def test_an_admins_own_row_of_the_same_name_stands_in_untouched(ship):
    Shipped.objects.filter(model="Operation", key="stealth").delete()
    Operation.objects.filter(name="Stealth").update(boon="Theirs")
    theirs = Table.objects.create(name="Omens", dice="d6")
    for _ in range(2):
        ship(tables=OMENS.format(""))
    assert Operation.objects.get(name="Stealth").boon == "Theirs"
    assert (shipped_row(Table, "omens"), theirs.rows.count()) == (theirs, 0)


@pytest.mark.parametrize(("text", "gains"), [("A crow", ["Omen crow"]), ("A dragon", [])])
def test_a_row_gains_its_creatures_unless_it_was_rewritten(ship, text, gains):
    ship(tables=OMENS.format(""))
    Row.objects.filter(table__name="Omens").update(text=text)
    ship(tables=OMENS.format(', creatures = ["Omen crow"]'), bestiary=CROWS)
    row = shipped_row(Table, "omens").rows.get()
    assert (row.text, [each.name for each in row.creatures.all()]) == (text, gains)
