"""A long campaign goes out, comes back and is deleted, and nobody meets it half done."""

import gzip
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.urls import reverse
from django.utils import timezone

from campaigns import failures
from campaigns.bulk import batches, purging, worker_process
from campaigns.models import Campaign, Entry
from campaigns.transfer import storing, unpacking
from tests.campaigns.exports.files import exported, imported, refusal, row_counts
from tests.campaigns.helpers import import_campaign
from tests.long_campaign import lengthened

pytestmark = pytest.mark.postgresql


@pytest.fixture
def long_file(cast, transactional_db):
    for _ in range(4):
        cast.stair.turn()
    file = lengthened(cast.stair.get("export").content, 1200)
    assert unpacking.is_long(file)
    return file


def test_it_is_imported_exported_and_deleted_outside_the_servers_process(
    cast, long_file, monkeypatch
):
    before = row_counts()
    monkeypatch.setattr(storing, "paced", None)
    monkeypatch.setattr(purging, "paced", None)
    monkeypatch.setattr("campaigns.transfer.exporting.fetch", None)
    table = imported(cast.client, long_file)
    assert len(exported(table)["pool_rolls"]) == 1200
    table.turn()
    table.delete_for_good()
    assert row_counts() == before
    assert "cut short" in refusal(cast.client, long_file[:-100])


def test_between_batches_it_is_hidden_and_others_can_write(cast, long_file, monkeypatch):
    seen = []

    def paced(rows, size):
        for batch in batches.paced(rows, size):
            yield batch
            if not connection.in_atomic_block:
                seen.append(Campaign.objects.count())

    monkeypatch.setattr(storing, "paced", paced)
    import_campaign(long_file, cast.user)
    assert (len(seen) > 15, set(seen), Campaign.objects.count()) == (True, {2}, 3)


def test_an_import_that_fails_midway_leaves_nothing(cast, long_file, monkeypatch):
    def fail(writer):
        raise OperationalError

    before = row_counts()
    monkeypatch.setattr(storing._Writer, "finish", fail)
    with pytest.raises(OperationalError):
        import_campaign(long_file, cast.user)
    assert row_counts() == before


def test_what_a_stopped_server_left_half_done_is_out_of_reach_and_then_purged(cast, monkeypatch):
    phone, campaign = cast.isolde, cast.stair.campaign
    with monkeypatch.context() as patch:
        patch.setattr(purging, "purge", lambda **which: None)
        cast.stair.delete_for_good()
    assert campaign.name not in cast.client.get("/").text + phone.client.get("/").text
    join = phone.client.get(reverse("join", args=[campaign.invite_token]))
    assert {each.status_code for each in (cast.stair.get("party"), phone.get("home"), join)} == {
        404
    }
    for age, stays in ((timedelta(minutes=5), True), (timedelta(hours=2), False)):
        Campaign.hidden.update(hidden_at=timezone.now() - age)
        purging.purge_abandoned()
        assert Entry.objects.filter(campaign=campaign.pk).exists() is stays
    assert list(Campaign.objects.all()) == [cast.haul.campaign]


def fill_the_disk():
    with closing(sqlite3.connect(":memory:")) as tiny:
        try:
            tiny.executescript("PRAGMA max_page_count = 1; CREATE TABLE rows (id)")
        except sqlite3.Error as error:
            raise OperationalError from error


def test_a_full_disk_in_the_other_process_is_known_for_what_it_is(transactional_db):
    with pytest.raises(OperationalError) as raised:
        worker_process.run(True, fill_the_disk)
    assert failures.is_full_disk(raised.value)


def test_a_file_too_large_to_upload_is_compressed_and_comes_back_whole(cast, monkeypatch):
    plain = cast.stair.get("export").content
    monkeypatch.setattr(unpacking, "MAX_PLAIN", len(plain) - 1)
    packed = cast.stair.get("export")
    assert packed["Content-Disposition"].endswith('stair-campaign.json.gz"')
    table = imported(cast.client, packed.content)
    assert gzip.decompress(table.get("export").content) == plain

    monkeypatch.setattr(unpacking, "MAX_UNPACKED", len(plain) - 1)
    assert "too-long-to-import" in cast.stair.get("export")["Content-Disposition"]
    assert "Unpacked, this file is larger" in refusal(cast.client, packed.content)


def test_a_compressed_file_that_is_spoiled_says_how(cast):
    packed = gzip.compress(cast.stair.get("export").content)
    assert "cut short" in refusal(cast.client, packed[:-50])
    assert "damaged" in refusal(cast.client, packed[:50] + bytes(20) + packed[70:])
