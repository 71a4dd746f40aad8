"""Plays a campaign that uses everything, and stores it. `tests.releases.make` runs this."""

import gzip
import sys
from pathlib import Path
from random import Random

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402

from campaigns.actions import notes  # noqa: E402
from campaigns.actions.expedition import checks, expeditions  # noqa: E402
from campaigns.actions.party import items  # noqa: E402
from campaigns.journal import game  # noqa: E402
from rules.models import Environment, Gear, GrindOrder, Row, Table  # noqa: E402
from tests.campaigns import helpers  # noqa: E402
from tests.campaigns.world import World  # noqa: E402
from tests.cast import Cast  # noqa: E402


def edit_the_library():
    Gear.objects.filter(name="Sword").update(name="Arming sword")
    Gear.objects.filter(name="Helmet").delete()
    Row.objects.filter(table__name="Cave encounters", low=1).update(text="The admin’s own bats")


def play(cast):
    table = cast.stair
    # A crew with a clock and a boon, a timer, a mishap, a spoor, a phone and a co-GM.
    World(table)
    table.act(notes.write, "The abbot is the traitor.")
    table.act(notes.write, "The water is rising.", public=True)
    table.act(items.light, table.item(None, "Torches").pk)
    helpers.set_house_rules(table, miss_hits_next="on")

    moor = Environment.objects.get(name="Moor")
    moor.events, moor.grind_order = (m.objects.get(name="Moor") for m in (Table, GrindOrder))
    moor.save()
    table.act(expeditions.travel, moor)
    helpers.fear_the_dark(table)
    for _ in range(3):
        table.turn()
    table.undo()

    helpers.edit_settings(table, ruleset=cast.rival.campaign.ruleset_id)
    table.act(expeditions.travel, Environment.objects.get(name="Dungeon"))
    table.act(checks.correct, pool=2)
    helpers.grind(table, "Bram")


def keep(cast, folder):
    (folder / "campaign.json").write_bytes(cast.stair.get("export").content)
    backup = settings.DATA_DIR / "backup.sqlite3"
    call_command("backup", backup)
    connection.close()
    for file in (backup, settings.DATA_DIR / "grindstone.sqlite3"):
        (folder / f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))


def main(folder):
    setup_test_environment()
    call_command("migrate", verbosity=0)
    game.RANDOM = Random(0)
    edit_the_library()
    cast = Cast()
    play(cast)
    if connection.vendor == "sqlite":
        keep(cast, folder)


main(Path(sys.argv[1]))
