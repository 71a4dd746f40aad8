"""Each route's limit on the size of a request.

Django spools a whole body to disk before it applies any limit, so this comes before Django.
"""

from fnmatch import fnmatchcase
from typing import Any

from django.urls import Resolver404, resolve

from campaigns.site.protocol import Application, Message, Receive, Send, refuse

KB, MB = 2**10, 2**20
# Signing in, joining, and all else that is a few short fields.
SMALL = 32 * KB
# By route name, and the first to match counts. Those for uploads are above what their forms take,
# so that a file just too big gets its form's own message.
LIMITS = {
    "import-campaign": 160 * MB,
    "gm:import-pages": 160 * MB,
    "*:*-picture": 24 * MB,
    "*:*-page": 4 * MB,
    "admin:campaigns_page_*": 4 * MB,
    # A table of 2,000 rows, in an editor or in an import's preview, comes back as one form.
    "admin:rules_table_*": 16 * MB,
    "admin:rules_creature_import": 16 * MB,
    "gm:*import*": 16 * MB,
    "gm:add-table": 16 * MB,
    "gm:edit-table": 16 * MB,
    "gm:*-site": 16 * MB,
    "gm:*-place": 4 * MB,
    "gm:paste-*": 16 * MB,
    # A sheet's notes and what they were, at up to 12 bytes a character.
    "admin:campaigns_*": MB,
    "admin:rules_*": MB,
    "gm:*": MB,
    "player:*": MB,
}


def limit_of(path: str) -> int:
    try:
        name = resolve(path).view_name
    except Resolver404:
        return SMALL
    return next((most for names, most in LIMITS.items() if fnmatchcase(name, names)), SMALL)


def limit_bodies(application: Application) -> Application:
    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        received = 0

        def is_too_large(size: int) -> bool:
            return size > SMALL and size > limit_of(scope["path"])

        async def counted() -> Message:
            """A chunked body does not declare its length."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return await refuse(send, 413) if is_too_large(received) else message

        if is_too_large(int(dict(scope["headers"]).get(b"content-length", 0))):
            await refuse(send, 413)
        else:
            await application(scope, counted, send)

    return limited
