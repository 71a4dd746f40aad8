"""The server or its database goes away in mid-play."""

import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from threading import Event
from urllib.parse import unquote
from uuid import uuid4

import pytest
from django.db import OperationalError, connection

from campaigns.models import Campaign, PoolRoll
from tests.hosting.books import Books
from tests.server import Server, database_of_tests
from tests.wire import STAIR, Browser


def play_until_cut_off(gm, acknowledged, playing, struck):
    """A worker that dies between two requests cuts nobody off, since the next one takes over."""
    with suppress(OSError, HTTPException):
        gm.look()
        while not struck.is_set() and len(acknowledged) < 5000:
            key = uuid4()
            assert gm.turn(key=key).done
            acknowledged.append(key)
            playing.set()


def kill(server, *, whole):
    """Only the worker touches the database, and it is back much sooner than a whole server."""
    if whole or not server.workers():
        server.stop()
        server.start()
    else:
        os.kill(*server.workers(), signal.SIGKILL)


@pytest.mark.postgresql
def test_twenty_kills_in_mid_play_lose_no_acknowledged_turn_and_leave_none_half_done(
    transactional_db,
):
    dice, acknowledged = random.Random(9), []
    # With the code loaded beforehand, each new worker is up in an instant.
    environment = database_of_tests() | {"GUNICORN_CMD_ARGS": "--preload"}
    with Server(environment) as server, ThreadPoolExecutor(1) as thread:
        gm = Browser(server.url).sign_in(server.setup_path()).campaign()
        books = Books(Campaign.objects.get(name=STAIR))
        for blow in range(20):
            playing, struck = Event(), Event()
            play = thread.submit(play_until_cut_off, gm, acknowledged, playing, struck)
            assert playing.wait(60), play.result()
            # So that the blow falls at another point of a turn each time.
            time.sleep(dice.uniform(0, 0.1))
            kill(server, whole=blow % 10 == 0)
            struck.set()
            play.result()
        assert "Traceback" not in server.log

    turns = list(range(1, Campaign.objects.get(name=STAIR).expedition.turn + 1))
    assert set(acknowledged) <= {entry.key for entry in books.entries}
    assert [entry.turn for entry in books.entries] == turns
    assert [roll.turn for roll in PoolRoll.objects.all()] == turns
    assert not books.entries.filter(events=None).exists()
    books.assert_balanced()


def fill_the_pool(gm):
    """A busy moment leaves many idle connections, all of which are about to die."""
    with ThreadPoolExecutor(12) as threads:
        list(threads.map(lambda _: gm.look(), range(24)))


def test_play_and_live_pages_carry_on_by_themselves_after_postgresql_restarts(alone, cluster):
    with Server(alone | {"DATABASE_URL": cluster.url}) as server, ThreadPoolExecutor(1) as thread:
        gm = Browser(server.url).sign_in(server.setup_path()).campaign()
        phone = gm.seat("Isolde")
        fill_the_pool(gm)
        cluster.stop()
        cluster.start()
        assert gm.turn().done

        with phone.stream() as stream:
            cluster.stop()
            health, refused = thread.submit(gm.browser.get, "/health/"), gm.turn()
            assert refused.status == health.result().status == 503
            assert "The database is not answering" in refused.text
            cluster.start()

            assert gm.turn().done
            assert "Undo turn 2" in gm.look().text
            stream.wait_for(gm.revision())
        assert gm.browser.get("/health/").status == 200
        assert "Traceback" not in server.log


def test_a_database_that_stops_just_after_a_tap_is_not_said_to_have_lost_it(cast, monkeypatch):
    def away(*args, **kwargs):
        raise OperationalError("the connection is closed")

    done = cast.stair.post("peril", htmx=True)
    with monkeypatch.context() as patch:
        patch.setattr(connection, "cursor", away)
        fetched = cast.client.get(done.url, headers={"HX-Request": "true"})
    assert (fetched.status_code, cast.stair.expedition.in_peril) == (503, False)
    assert "check whether that went through" in unquote(fetched["X-Notice"])
    assert "saved whole or not at all" in fetched.text


def test_requests_that_are_dropped_midway_leave_the_log_quiet(server, gm):
    said = server.log
    cookie = {"Cookie": f"sessionid={gm.browser.session}"}
    for wait in range(10):
        with closing(gm.browser.connect()) as dropped:
            dropped.request("GET", f"{gm.home}expedition/", headers=cookie)
            time.sleep(wait / 500)
    assert gm.look().status == 200
    assert server.log == said
