"""Django spools a request's whole body to disk before it applies any limit, so this comes first."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]


def limit_bodies(application: Application) -> Application:
    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        left = settings.MAX_REQUEST_BYTES
        if int(dict(scope["headers"]).get(b"content-length", 0)) > left:
            return await _refuse(send)

        async def counted() -> Message:
            """A chunked body does not declare its length."""
            nonlocal left
            message = await receive()
            left -= len(message.get("body", b""))
            if left >= 0:
                return message
            await _refuse(send)
            # On hearing this, Django drops what it has spooled and answers nothing.
            return {"type": "http.disconnect"}

        return await application(scope, counted, send)

    return limited


async def _refuse(send: Send) -> None:
    headers = [(b"content-type", b"text/html; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": render_to_string("413.html").encode()})
