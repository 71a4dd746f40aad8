"""Runs requests on a few lasting threads, each of which keeps its database connection.

Left to itself, Django starts a thread and opens a connection for every request.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext

from campaigns.site.protocol import Application, Message, Receive, Send, refuse

# This bounds a worker's connections too. The latest thread to be freed is the next to be used, so a
# quiet server starts only one or two.
THREADS = 12
WAIT_SECONDS = 10


class _Borrowed(Executor):
    """A request's executor. Django asks nothing of it until the body has been read."""

    thread: Executor | None = None

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        assert self.thread
        return self.thread.submit(fn, *args, **kwargs)


def reuse_threads(application: Application) -> Application:
    idle: asyncio.LifoQueue[Executor] = asyncio.LifoQueue()
    for _ in range(THREADS):
        idle.put_nowait(ThreadPoolExecutor(max_workers=1))

    async def threaded(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        borrowed = _Borrowed()

        async def receive_and_borrow() -> Message:
            """A thread is taken only once the body is in, so that a slow upload holds none."""
            message = await receive()
            if message["type"] != "http.request" or message.get("more_body"):
                return message
            try:
                async with asyncio.timeout(WAIT_SECONDS):
                    borrowed.thread = borrowed.thread or await idle.get()
            except TimeoutError:
                return await refuse(send, 503)
            return message

        try:
            async with ThreadSensitiveContext(executor=borrowed):
                await application(scope, receive_and_borrow, send)
        finally:
            if borrowed.thread:
                idle.put_nowait(borrowed.thread)

    return threaded
