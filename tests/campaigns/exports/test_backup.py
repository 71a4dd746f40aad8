import io
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from campaigns import backups, transfer
from campaigns.actions.expedition import turns
from campaigns.backups import restoring
from rules.engine.errors import Refusal
from tests.campaigns.exports.files import V1
from tests.campaigns.helpers import import_campaign
from tests.server import GRINDSTONE

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has pg_dump")


@pytest.fixture
def cast(cast, transactional_db):
    return cast


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def turns_in(path):
    """The same number three ways, if the database is whole."""
    counted = "count(*) FROM campaigns_poolroll", "count(*) FROM campaigns_entry WHERE kind='play'"
    [number] = {query(path, f"SELECT {each}")[0][0] for each in counted}
    assert query(path, "SELECT turn FROM campaigns_expedition") == [(number,)]
    return number


@contextmanager
def turns_being_taken(table):
    """Gives the list of the turns that were stored."""
    stored, begun, stop = [], Event(), Event()

    def play():
        with closing(connection):
            while not stop.wait(0.002) and len(stored) < 2000:
                table.act(turns.next_turn, "turn")
                stored.append(1)
                begun.set()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            assert begun.wait(30)
            yield stored
        finally:
            stop.set()
        playing.result()


@on_sqlite
def test_a_backup_under_writes_restores_whole(cast, tmp_path):
    table = cast.stair
    with turns_being_taken(table):
        files = [backups.back_up(tmp_path) for _ in range(8)]
    assert sorted(tmp_path.iterdir()) == sorted(files)
    taken = [turns_in(file) for file in files]
    run("restore", files[3])
    assert table.expedition.turn == taken[3]
    import_campaign(transfer.export(table.campaign, table.campaign.owner), cast.user)
    table.turn()


@on_sqlite
def test_a_restore_under_writes_keeps_every_turn_that_it_replaces(cast, tmp_path):
    file = backups.back_up(tmp_path)
    with turns_being_taken(cast.stair) as stored:
        kept = backups.restore(file).kept
    assert turns_in(kept) + cast.stair.expedition.turn == len(stored)


@on_sqlite
def test_a_restore_can_be_taken_back_and_outdates_every_open_page(cast, tmp_path):
    table, phone, file = cast.stair, cast.isolde, tmp_path / "my backup?.sqlite3"
    stale = table.form_token()
    assert run("backup", file) == f"Backed up to {file}\n"
    assert file.stat().st_mode & 0o077 == 0
    table.turn()
    revision, said = table.campaign.revision, run("restore", file)
    assert "secret key" not in said
    assert (table.expedition.turn, table.campaign.revision > revision) == (0, True)
    assert "Isolde" in phone.text("sheet")
    table.refused("moved on", "turn", step="turn", **stale)
    run("restore", said.split("kept as ")[1].strip())
    assert table.expedition.turn == 1


@on_sqlite
def test_a_backup_from_under_another_secret_key_says_what_that_means(cast, tmp_path, settings):
    file = backups.back_up(tmp_path)
    assert settings.SECRET_KEY.encode() not in file.read_bytes()
    settings.SECRET_KEY = "another" * 10
    assert "copy the old secret_key" in run("restore", file)


@on_sqlite
def test_an_older_backup_is_upgraded_on_the_way_in(cast, tmp_path):
    file = backups.back_up(tmp_path)
    with restoring._as_database(file):
        run("migrate", "sessions", "zero")
    before = file.read_bytes()
    assert "upgraded" in run("restore", file)
    assert cast.rival.text("party")
    assert file.read_bytes() == before


def scribble(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2 :] = b"\7" * (len(data) - len(data) // 2)
    file.write_bytes(data)


SPOILED = {
    "newer Grindstone": lambda file: query(
        file, "INSERT INTO django_migrations VALUES (999, 'campaigns', '0999_next', '2030-01-01')"
    ),
    "not Grindstone’s": lambda file: query(file, "DROP TABLE django_migrations"),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:50_000]),
    "damaged": scribble,
    "damaged or": lambda file: query(file, "DELETE FROM campaigns_character"),
    "imported on the Campaigns page": lambda file: file.write_bytes(V1.read_bytes()),
    "not a backup": lambda file: file.write_bytes(b""),
    "No such file": lambda file: file.unlink(),
}


@on_sqlite
def test_a_file_that_is_no_sound_backup_changes_nothing(cast, tmp_path):
    revision = cast.stair.campaign.revision
    for cause, spoil in SPOILED.items():
        spoil(file := backups.back_up(tmp_path))
        with pytest.raises(CommandError, match=cause):
            run("restore", file)
    assert cast.stair.campaign.revision == revision


@on_sqlite
def test_nothing_is_restored_if_what_it_replaces_cannot_be_kept(cast, tmp_path, monkeypatch):
    def disk_full(**options):
        raise Refusal("No space left on device.")

    file = backups.back_up(tmp_path)
    cast.stair.turn()
    monkeypatch.setattr(restoring, "back_up", disk_full)
    with pytest.raises(CommandError, match="No space"):
        run("restore", file)
    cast.stair.turn()
    assert cast.stair.expedition.turn == 2


@on_sqlite
def test_a_backup_replaces_no_file_and_names_a_folder_that_is_missing(cast, tmp_path):
    live = connection.settings_dict["NAME"]
    for arguments, cause in {
        ("backup", live): "exists already",
        ("backup", tmp_path / "no" / "such"): "No such file or directory",
        ("backup", f"{tmp_path}/usb/"): "no folder",
        ("restore", live): "live database itself",
    }.items():
        with pytest.raises(CommandError, match=cause):
            run(*arguments)
    assert list(tmp_path.iterdir()) == []


@on_sqlite
def test_a_backup_moves_a_server_to_a_new_machine(cast, tmp_path):
    def grindstone(*arguments):
        environment = {"GRINDSTONE_DATA": tmp_path / "new"}
        done = subprocess.run([*GRINDSTONE, *arguments], env=environment, capture_output=True)
        return (done.stdout + done.stderr).decode()

    cast.stair.turn()
    assert "nothing to back up" in grindstone("backup")
    assert "Restored" in grindstone("restore", backups.back_up(tmp_path))
    assert turns_in(grindstone("backup").removeprefix("Backed up to ").strip()) == 1


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_on_postgresql_both_point_to_its_own_tools(monkeypatch, command):
    monkeypatch.setattr(connection, "vendor", "postgresql")
    with pytest.raises(CommandError, match="pg_dump"):
        run(command, "file")
