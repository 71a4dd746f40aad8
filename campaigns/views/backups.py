import asyncio
from collections.abc import AsyncIterator
from typing import BinaryIO

from django.conf import settings
from django.http import FileResponse, Http404, HttpResponseBase
from django.shortcuts import render

from campaigns import access
from campaigns.access import Request
from campaigns.backups import automatic, postgresql, schedule


@access.admin
def show(request: Request) -> HttpResponseBase:
    """With `?download=NAME`, that backup itself."""
    # A backup holds every campaign's secrets and every password's hash.
    if not request.user.is_superuser:
        raise Http404
    kept = automatic.kept(settings.BACKUP_DIR) if settings.BACKUP_DIR else []
    if name := request.GET.get("download"):
        return _download(next((each for each in kept if each.path.name == name), None))
    only_exports = bool(kept) and kept[0].path.suffix == ".zip"
    context = {
        "folder": settings.BACKUP_DIR,
        "backups": kept,
        "failure": schedule.failure(),
        "only_exports": only_exports,
        "why_no_dump": postgresql.why_no_dump() if only_exports else "",
        "daily": automatic.DAILY,
        "weekly": automatic.WEEKLY,
    }
    return render(request, "accounts/backups.html", context)


def _download(backup: automatic.Backup | None) -> FileResponse:
    if backup is None:
        raise Http404
    file = backup.path.open("rb")
    response = FileResponse(file, as_attachment=True)
    # Under ASGI, Django would read all of a plain file into memory before it sent any.
    response.streaming_content = _chunks(file)
    return response


async def _chunks(file: BinaryIO) -> AsyncIterator[bytes]:
    while chunk := await asyncio.to_thread(file.read, 2**18):
        yield chunk
