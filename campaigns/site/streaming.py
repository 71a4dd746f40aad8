"""Carries an event stream once Django has authorized it.

Django keeps a thread, and all that the request touched, for as long as a response lasts. So a
stream's view answers with headers alone, and leaves its events in the scope to be sent after.
"""

import asyncio
from collections.abc import AsyncGenerator
from typing import Any

from campaigns.live import EVENTS
from campaigns.site.protocol import Application, Message, Receive, Send, refuse

MAX_STREAMS = 10_000

_Events = AsyncGenerator[str, None]


def carry_streams(application: Application) -> Application:
    places = asyncio.Semaphore(MAX_STREAMS)

    async def carried(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if not scope["path"].endswith("/stream/"):
            await application(scope, receive, send)
        elif places.locked():
            await refuse(send, 503)
        else:
            async with places:
                if events := await _authorize(application, scope, send):
                    await _relay(events, receive, send)

    return carried


async def _authorize(application: Application, scope: dict[str, Any], send: Send) -> _Events | None:
    """Sends the headers of a stream, or else the whole of a refusal."""
    request = [{"type": "http.request"}]

    async def bodiless() -> Message:
        """Django listens for a disconnect and then cancels, which would spoil the real one."""
        return request.pop() if request else await asyncio.Future()

    async def send_headers(message: Message) -> None:
        if message.get("status", 200) != 200:
            scope.pop(EVENTS, None)
        if message["type"] == "http.response.start" or EVENTS not in scope:
            await send(message)

    await application(scope, bodiless, send_headers)
    return scope.get(EVENTS)


async def _relay(events: _Events, receive: Receive, send: Send) -> None:
    """A page that has gone is dropped at the next event, which is a heartbeat at the latest."""
    hung_up = asyncio.create_task(_disconnect(receive))
    try:
        async for event in events:
            if hung_up.done():
                return
            await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        hung_up.cancel()
        await events.aclose()


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
