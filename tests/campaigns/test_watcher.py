"""What a writer tells the open pages, beside what the watcher finds by looking."""

from unittest.mock import Mock

import pytest
from django.db import connection

from campaigns import live


@pytest.fixture
def watcher(monkeypatch):
    """One whose thread never starts, so that it looks only when a test has it look."""
    monkeypatch.setattr(live, "threading", Mock(wraps=live.threading, Thread=Mock()))
    monkeypatch.setattr(live, "watcher", made := live.Watcher())
    return made


def listen(watcher, table):
    campaign = table.campaign
    listener = live.Listener(campaign.revision, campaign.access_revision, loop=Mock())
    watcher.add(campaign.pk, listener)
    return listener


def test_a_turn_tells_its_own_pages_once_it_is_stored_and_a_refused_one_tells_none(
    cast, watcher, django_capture_on_commit_callbacks
):
    here, elsewhere = listen(watcher, cast.stair), listen(watcher, cast.haul)
    with django_capture_on_commit_callbacks(execute=True):
        cast.stair.refused("moved on", "turn", step="turn", seen=0)
    here.loop.call_soon_threadsafe.assert_not_called()

    with django_capture_on_commit_callbacks(execute=True):
        cast.stair.turn()
        here.loop.call_soon_threadsafe.assert_not_called()
    here.loop.call_soon_threadsafe.assert_called_once_with(here.changed.set)
    assert (here.revision, here.revoked) == (cast.stair.campaign.revision, False)
    elsewhere.loop.call_soon_threadsafe.assert_not_called()


def test_a_turn_passes_on_a_loss_of_access_that_no_look_has_found_yet(
    cast, watcher, django_capture_on_commit_callbacks
):
    assert cast.isolde
    listener = listen(watcher, cast.stair)
    cast.stair.do("remove-seat", cast.stair.campaign.seats.get())
    with django_capture_on_commit_callbacks(execute=True):
        cast.stair.turn()
    assert listener.revoked


def test_older_news_from_a_writer_or_a_look_never_takes_a_page_back(cast, watcher):
    listener = listen(watcher, cast.stair)
    was = listener.revision
    cast.stair.turn()

    def told_meanwhile(execute, *query):
        watcher.tell(cast.stair.pk, was + 3, listener.access_revision)
        return execute(*query)

    with connection.execute_wrapper(told_meanwhile):
        watcher._look({cast.stair.pk: [(listener, was)]})
    watcher.tell(cast.stair.pk, was + 2, listener.access_revision)
    assert listener.revision == was + 3
