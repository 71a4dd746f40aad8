"""Carries an event stream once Django has authorized it.

Django keeps a thread, and all that the request touched, for as long as a response lasts. So a
stream's view answers with headers alone, and leaves its events in the scope to be sent after.
"""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from campaigns.site.limits import Application, Message, Receive, Send

EVENTS = "grindstone.events"


def carry_streams(application: Application) -> Application:
    async def carried(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if not scope["path"].endswith("/stream/"):
            return await application(scope, receive, send)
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
        if EVENTS in scope:
            await _relay(scope[EVENTS], receive, send)
        return None

    return carried


async def _relay(events: AsyncGenerator[str, None], receive: Receive, send: Send) -> None:
    async def forward() -> None:
        async with aclosing(events):
            async for event in events:
                await send(
                    {"type": "http.response.body", "body": event.encode(), "more_body": True}
                )
        await send({"type": "http.response.body"})

    async def hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(forward()), group.create_task(hang_up())]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
