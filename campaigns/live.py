"""Tells open pages that their campaign has changed.

A stream carries nothing but the campaign's revision; the page then fetches itself again, and is
authorized as usual. One watcher per process polls the revisions of the campaigns that have a stream
open, which works on either database with any number of processes and hosts.
"""

import asyncio
import logging
import threading
from collections import defaultdict
from collections.abc import AsyncGenerator
from dataclasses import dataclass, field

from django.db import Error, connection

POLL_SECONDS = 0.1
# Keeps proxies from closing a quiet stream, and lets a page notice a dead one.
HEARTBEAT_SECONDS = 10
# Where in the ASGI scope a view leaves its stream, for `site.streaming` to send.
EVENTS = "grindstone.events"

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    revision: int
    access_revision: int
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    revoked: bool = False

    def _hear(self, revision: int, access_revision: int) -> None:
        self.revision, self.revoked = revision, access_revision != self.access_revision
        self.loop.call_soon_threadsafe(self.changed.set)


class Watcher:
    def __init__(self) -> None:
        self._listeners: dict[int, set[Listener]] = defaultdict(set)
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._running = False

    def wake(self) -> None:
        """Look now: this process has just changed something."""
        self._woken.set()

    def tell(self, campaign_id: int, revision: int, access_revision: int) -> None:
        """The same, from a writer that knows what a look would find."""
        with self._lock:
            for each in self._listeners.get(campaign_id, ()):
                if revision > each.revision and not each.revoked:
                    each._hear(revision, access_revision)

    def add(self, campaign_id: int, listener: Listener) -> None:
        with self._lock:
            self._listeners[campaign_id].add(listener)
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="watcher", daemon=True).start()

    def remove(self, campaign_id: int, listener: Listener) -> None:
        with self._lock:
            self._listeners[campaign_id].discard(listener)
            if not self._listeners[campaign_id]:
                del self._listeners[campaign_id]

    def _run(self) -> None:
        while True:
            self._woken.wait(POLL_SECONDS)
            self._woken.clear()
            with self._lock:
                watched = {
                    pk: [(each, each.revision) for each in listeners]
                    for pk, listeners in self._listeners.items()
                }
                if not watched:
                    self._running = False
                    break
            try:
                self._look(watched)
            except Error as error:
                logger.warning("Live pages are waiting for the database: %s", error)
                connection.close()
                self._woken.wait(1)
        connection.close()

    def _look(self, watched: dict[int, list[tuple[Listener, int]]]) -> None:
        # Ten times a second, building this query would cost the ORM more than running it does.
        ids = ", ".join(f"{pk:d}" for pk in watched)
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT id, revision, access_revision FROM campaigns_campaign WHERE id IN ({ids})"
            )
            now = {row[0]: row[1:] for row in cursor.fetchall()}
        with self._lock:
            for pk, listeners in watched.items():
                # A deleted campaign has no row, which revokes everyone.
                revision, access_revision = now.get(pk, (-1, -1))
                for each, was in listeners:
                    # One that was told meanwhile may know better than this look.
                    if revision != was and each.revision == was:
                        each._hear(revision, access_revision)


watcher = Watcher()


async def stream(
    campaign_id: int, revision: int, access_revision: int
) -> AsyncGenerator[str, None]:
    """Server-Sent Events. The first one is the catch-up for a page that was away."""
    listener = Listener(revision, access_revision)
    watcher.add(campaign_id, listener)
    try:
        while not listener.revoked:
            listener.changed.clear()
            yield f"data: {listener.revision}\n\n"
            heartbeat = listener.loop.call_later(HEARTBEAT_SECONDS, listener.changed.set)
            await listener.changed.wait()
            heartbeat.cancel()
        yield "event: revoked\ndata:\n\n"
    finally:
        watcher.remove(campaign_id, listener)
