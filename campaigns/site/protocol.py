"""What the ASGI wrappers around Django share."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.template.loader import render_to_string

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]


async def refuse(send: Send, status: int) -> Message:
    """Answer with that status's page. Given the result, Django drops the request unanswered."""
    headers = [(b"content-type", b"text/html; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": render_to_string(f"{status}.html").encode()})
    return {"type": "http.disconnect"}
