"""Takes up the campaign that `play` left, in a database of that release, with today's code.

`test_stored` runs it in a process of its own: python -m tests.releases.carry_on FOLDER FILE
"""

import gzip
import json
import sys
from pathlib import Path
from random import Random

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.contrib.auth.models import User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402

from campaigns.journal import game  # noqa: E402
from campaigns.models import Campaign  # noqa: E402
from rules.models import Gear, Row, Table  # noqa: E402
from rules.models.shipped import shipped_row  # noqa: E402
from tests import cast  # noqa: E402
from tests.campaigns.exports.files import exported, open_every_page  # noqa: E402
from tests.campaigns.helpers import change, state  # noqa: E402
from tests.releases.comparing import assert_nothing_is_lost, assert_the_party_is_armed  # noqa: E402


def upgrade(file):
    if connection.vendor == "sqlite":
        unpacked = settings.DATA_DIR / file.stem
        unpacked.write_bytes(gzip.decompress(file.read_bytes()))
    if file.name.startswith("backup"):
        call_command("restore", unpacked)
    else:
        call_command("migrate", verbosity=0)


def check_the_library():
    assert shipped_row(Gear, "sword").name == "Arming sword"
    assert not Gear.objects.filter(name__in=["Sword", "Helmet"]).exists()
    bats = Row.objects.get(table__name="Cave encounters", low=1)
    assert bats.text == "The admin’s own bats"
    assert shipped_row(Table, "reaction").rows.exists()


def undo_redo_and_change(table):
    before = state(table)
    table.undo()
    assert state(table) != before
    table.redo()
    assert state(table) == before

    bram, tam = (table.character(name).guard for name in ("Bram", "Tam"))
    change(table, victim=table.character("Tam").pk)
    assert table.character("Bram").guard > bram
    assert table.character("Tam").guard < tam


def main(folder, name):
    setup_test_environment()
    game.RANDOM = Random(0)
    upgrade(folder / name)
    check_the_library()
    client, gm = Client(), User.objects.get(username="gm")
    assert gm.check_password(cast.PASSWORD)
    client.force_login(gm, "django.contrib.auth.backends.ModelBackend")
    table = cast.Table(client, Campaign.objects.get(owner=gm, name="The Drowned Stair"))
    assert_nothing_is_lost(json.loads((folder / "campaign.json").read_bytes()), exported(table))
    undo_redo_and_change(table)
    assert_the_party_is_armed(table)
    turn = table.expedition.turn
    table.turn()
    assert table.expedition.turn == turn + 1
    open_every_page(table)
    told = table.join().text("journal")
    assert "The water is rising." in told
    assert "traitor" not in told


main(Path(sys.argv[1]), sys.argv[2])
