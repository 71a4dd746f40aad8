"""Event streams and their carrier, as any ASGI server would call them."""

import asyncio
from unittest.mock import Mock

import pytest

from campaigns import live
from campaigns.site.streaming import EVENTS, carry_streams


def carry(count, *, status=200, leaves_after=None):
    """The bodies that are sent of a stream of so many events, and whether it was closed."""
    bodies, closed, gone = [], [], asyncio.Event()

    async def events():
        try:
            for n in range(count):
                yield str(n)
                await asyncio.sleep(0)
                await asyncio.sleep(0)
        finally:
            closed.append(True)

    async def django(scope, receive, send):
        scope[EVENTS] = events()
        await send({"type": "http.response.start", "status": status})
        await send({"type": "http.response.body", "body": b"Django's own"})

    async def receive():
        await gone.wait()
        return {"type": "http.disconnect"}

    async def send(message):
        if message["type"] == "http.response.body":
            bodies.append(message.get("body"))
        if len(bodies) == leaves_after:
            gone.set()

    async def run():
        await carry_streams(django)({"path": "/play/1/stream/"}, receive, send)
        return bodies, bool(closed)

    return asyncio.run(run())


def test_a_stream_that_ends_ends_its_response():
    assert carry(2) == ([b"0", b"1", None], True)


def test_a_stream_is_closed_once_its_page_has_gone():
    assert carry(1000, leaves_after=2) == ([b"0", b"1"], True)


@pytest.mark.parametrize("status", [204, 404])
def test_a_refusal_is_sent_whole_and_no_event_follows(status):
    assert carry(2, status=status)[0] == [b"Django's own"]


def test_a_quiet_stream_repeats_its_revision_and_leaves_the_watcher_when_closed(monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0)
    monkeypatch.setattr(live, "watcher", watcher := Mock())

    async def listen():
        events = live.stream(1, revision=7, access_revision=0)
        heard = [await asyncio.wait_for(anext(events), 60) for _ in range(3)]
        await events.aclose()
        return heard

    assert asyncio.run(listen()) == ["data: 7\n\n"] * 3
    assert watcher.remove.call_args.args == watcher.add.call_args.args
