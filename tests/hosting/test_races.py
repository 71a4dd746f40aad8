"""Many people at once, on the real server."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from campaigns.models import Campaign, Character, Item, PoolRoll
from tests.hosting.books import Books
from tests.wire import STAIR

pytestmark = pytest.mark.postgresql

NAMES = ("Bram", "Isolde", "Tam", "Wren", "Ash", "Briar")


@pytest.mark.parametrize("tabs", [1, 8])
def test_next_turn_sent_eight_times_at_once_passes_one_turn(gm, tabs):
    """One tab repeats its form's key. Eight have a key each, and have all seen the same turn."""
    gm.look()
    seen, keys, start = gm.seen, [uuid4() for _ in range(tabs)] * (8 // tabs), Barrier(8)

    def tap(key):
        start.wait()
        return gm.turn(key=key, seen=seen).status

    with ThreadPoolExecutor(8) as threads:
        statuses = Counter(threads.map(tap, keys))

    assert statuses == {200: 1, 204: 7}
    assert Campaign.objects.get(name=STAIR).expedition.turn == PoolRoll.objects.count() == 1


def test_a_gm_and_six_players_lose_nothing_in_a_thousand_actions_at_once(gm):
    phones = {name: gm.seat(name) for name in NAMES}
    campaign = Campaign.objects.get(name=STAIR)
    ids = dict(Character.objects.filter(campaign=campaign).values_list("name", "id"))
    gear = Item.objects.filter(campaign=campaign)
    items = {
        pk: list(gear.filter(character=pk).values_list("id", flat=True)) for pk in ids.values()
    }
    stash = list(gear.filter(character=None, container=None).values_list("id", flat=True))

    def coins():
        return Counter(dict(Character.objects.filter(campaign=campaign).values_list("id", "coins")))

    books, paid, keys, began_with = Books(campaign), [], [], coins()

    def act(person, dice, own):
        """Everyone's coins are added to from two sides, and the stash is fought over."""
        who, key = own or dice.choice(list(items)), uuid4()
        item = dice.choice(items[who] + stash)
        path, data = dice.choice(
            [
                *[(f"characters/{who}/adjust/", {"field": "coins", "by": 1})] * 3,
                (f"characters/{who}/set/", {"field": "guard", "value": dice.randint(0, 6)}),
                (f"items/{item}/stash/", {}),
                (f"items/{item}/hand-over/", {"character_id": who}),
                *[("expedition/turn/", {"step": "turn"})] * (0 if own else 4),
            ]
        )
        if path == "expedition/turn/":
            person.look()
        reply = person.tap(path, key=key, **data)
        # An item may have gone to someone else (403), or not fit (204).
        assert reply.done or (path.startswith("items") and reply.status in (204, 403)), reply.text
        if "by" in data:
            paid.append(who)
        if "by" in data or "step" in data:
            keys.append(key)

    def play(name):
        dice = random.Random(name)
        for _ in range(143):
            act(phones.get(name, gm), dice, ids.get(name))

    with ThreadPoolExecutor(7) as threads:
        list(threads.map(play, ("the GM", *NAMES)))

    assert coins() == began_with + Counter(paid)
    assert set(keys) <= {entry.key for entry in books.entries}
    books.assert_balanced()


def connections_of(server):
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            )
            return cursor.fetchone()[0] - 1
    if not server.workers():
        pytest.skip("Counting a process's SQLite connections needs Linux's /proc.")
    files = []
    for worker in server.workers():
        for each in Path(f"/proc/{worker}/fd").iterdir():
            with suppress(FileNotFoundError):
                files.append(each.readlink().name)
    # Each connection opens the write-ahead log for itself.
    return files.count("grindstone.sqlite3-wal")


def test_fifty_open_streams_hold_no_database_connection_each(server, gm):
    # On PostgreSQL the pools would still hold what earlier tests made them open.
    server.stop()
    server.start()
    phone = gm.seat("Isolde")
    with ExitStack() as stack:
        streams = [stack.enter_context(person.stream()) for person in (gm, phone) * 25]
        gm.look()
        assert gm.turn().done
        revision = gm.revision()
        for stream in streams:
            stream.wait_for(revision)
        # Each worker has its watcher, and on PostgreSQL a few idle in its pool.
        assert 1 <= connections_of(server) <= 12
