import re
import sqlite3
import sys
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.urls import reverse

from campaigns import transfer
from campaigns.backups import automatic, postgresql, schedule
from rules.engine.errors import Refusal

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    yield settings.BACKUP_DIR
    schedule.record_failure("")


def plant(folder, *days, suffix="sqlite3"):
    folder.mkdir(exist_ok=True)
    for day in days:
        (folder / f"automatic-{day:%Y%m%d}-120000-{'0' * 16}.{suffix}").write_text(f"of {day}")


@pytest.mark.postgresql
def test_a_private_backup_is_made_only_when_something_has_changed(transactional_db, cast, folder):
    first = automatic.back_up_if_changed(folder)
    assert (first.stat().st_mode | folder.stat().st_mode) & 0o077 == 0
    assert automatic.back_up_if_changed(folder) is None
    later = []
    for _ in range(3):
        cast.stair.turn()
        later.insert(0, automatic.back_up_if_changed(folder))
    assert [each.path for each in automatic.kept(folder)][:3] == later


@pytest.mark.postgresql
def test_seven_daily_and_eight_weekly_ones_are_kept_and_all_that_people_made(
    transactional_db, folder
):
    suffix = automatic.back_up_if_changed(folder).suffix[1:]
    sunday = date(2020, 6, 28)
    plant(folder, *(sunday - timedelta(n) for n in range(100)), suffix=suffix)
    theirs = [folder / f"{name}.{suffix}" for name in ("grindstone-20190101-120000", "automatic-1")]
    for path in (*theirs, left := folder / ".automatic-killed.partial"):
        path.touch()
    automatic.back_up_if_changed(folder)
    ages = [(sunday - each.made_at.date()).days for each in automatic.kept(folder)[1:]]
    assert ages == [0, 1, 2, 3, 4, 5, 7, 14, 21, 28, 35, 42]
    assert all(path.exists() for path in theirs)
    assert not left.exists()


def test_a_damaged_database_replaces_no_backup(db, folder, tmp_path, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("The check is SQLite's.")
    with closing(sqlite3.connect(tmp_path / "live")) as live:
        live.executescript(
            "CREATE TABLE a (id INTEGER PRIMARY KEY, b REFERENCES a); INSERT INTO a VALUES (1, 2)"
        )
    monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / "live")
    plant(folder, *(date(2020, 1, day) for day in range(1, 20)))
    with pytest.raises(Refusal, match="is damaged"):
        automatic.back_up_if_changed(folder)
    assert len(automatic.kept(folder)) == 19


@pytest.mark.postgresql
def test_exports_that_stand_in_for_a_dump_can_be_imported(cast, tmp_path):
    digest = postgresql.export_campaigns(tmp_path / "all.zip")
    assert postgresql.export_campaigns(tmp_path / "again.zip") == digest
    campaign = cast.stair.campaign
    with ZipFile(tmp_path / "all.zip") as archive:
        (name,) = (each for each in archive.namelist() if each.startswith(f"{campaign.pk}-"))
        assert campaign.name in transfer.upload(archive.read(name), campaign.owner).campaign.name


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_the_admin_downloads_a_backup_and_nothing_else(cast, folder):
    plant(folder, date(2020, 1, 1), date(2020, 1, 2))
    page = reverse("backups")
    latest = re.search(r'href="(\?download=[^"]+)"', cast.client.get(page).text)[1]
    assert b"".join(cast.client.get(page + latest)) == b"of 2020-01-02"
    assert cast.client.get(page, {"download": "../secret_key"}).status_code == 404
    assert cast.rival.client.get(page + latest).status_code == 404
    User.objects.update(is_superuser=False)
    assert cast.client.get(page + latest).status_code == 404


@pytest.mark.parametrize(
    ("program", "said"),
    [("exit('CommandError: No room')", "No room"), ("import os; os._exit(9)", "was stopped")],
)
def test_a_failure_is_told_to_the_admin_alone(cast, monkeypatch, program, said):
    assert "failed" not in cast.client.get("/").text
    monkeypatch.setattr(schedule, "COMMAND", [sys.executable, "-c", program])
    assert not schedule.run_once()
    assert "The last backup failed" in cast.client.get("/").text
    assert said in cast.client.get(reverse("backups")).text
    assert "failed" not in cast.rival.client.get("/").text


def test_the_images_pg_dump_is_of_the_version_of_composes_server():
    (version,) = re.findall(r"image: postgres:(\d+)", (ROOT / "docker-compose.yml").read_text())
    assert f"postgresql-client-{version} " in (ROOT / "Dockerfile").read_text()
