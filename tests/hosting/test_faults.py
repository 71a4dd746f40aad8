"""The server or its database goes away in mid-play."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from threading import Event
from uuid import uuid4

from campaigns.models import Campaign, PoolRoll
from tests.hosting.books import Books
from tests.server import Server, database_of_tests
from tests.wire import STAIR, Browser


def play_until_cut_off(gm, acknowledged, playing):
    with suppress(OSError, HTTPException):
        gm.look()
        for _ in range(1000):
            key = uuid4()
            assert gm.turn(key=key).done
            acknowledged.append(key)
            playing.set()


def test_twenty_kills_in_mid_play_lose_no_acknowledged_turn_and_leave_none_half_done(
    transactional_db,
):
    dice, acknowledged = random.Random(9), []
    with Server(database_of_tests()) as server, ThreadPoolExecutor(1) as thread:
        gm = Browser(server.url).sign_in(server.setup_path()).campaign()
        books = Books(Campaign.objects.get(name=STAIR))
        for _ in range(20):
            play = thread.submit(play_until_cut_off, gm, acknowledged, playing := Event())
            assert playing.wait(60), play.result()
            # So that the blow falls at another point of a turn each time.
            time.sleep(dice.uniform(0, 0.1))
            server.stop()
            play.result()
            server.start()
        assert "Traceback" not in server.log

    turns = list(range(1, Campaign.objects.get(name=STAIR).expedition.turn + 1))
    assert set(acknowledged) <= {entry.key for entry in books.entries}
    assert [entry.turn for entry in books.entries] == turns
    assert [roll.turn for roll in PoolRoll.objects.all()] == turns
    assert not books.entries.filter(events=None).exists()
    books.assert_balanced()


def test_play_and_live_pages_carry_on_by_themselves_after_postgresql_restarts(alone, cluster):
    with Server(alone | {"DATABASE_URL": cluster.url}) as server, ThreadPoolExecutor(12) as threads:
        gm = Browser(server.url).sign_in(server.setup_path()).campaign()
        phone = gm.seat("Isolde")
        # A busy moment fills the pool with connections, all of which are about to die.
        list(threads.map(lambda _: gm.look(), range(24)))
        with phone.stream() as stream:
            assert gm.turn().done

            cluster.stop()
            health, refused = threads.submit(gm.browser.get, "/health/"), gm.turn()
            assert refused.status == health.result().status == 503
            assert "The database is not answering" in refused.text
            cluster.start()

            assert gm.turn().done
            assert "Undo turn 2" in gm.look().text
            stream.wait_for(gm.revision())
        assert gm.browser.get("/health/").status == 200
        assert "Traceback" not in server.log
