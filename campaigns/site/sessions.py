"""Browsers share cookies between the ports of a host, so each install names its own."""

from contextlib import suppress
from datetime import date
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

_RENEW_AFTER_DAYS = 7


class SessionStore(db.SessionStore):
    def flush(self) -> None:
        """Seats are the browser's and not the account's, so they outlast any end of a sign-in."""
        seats = self.get("seats")
        super().flush()
        if seats:
            self["seats"] = seats

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        return super().create_model_instance(data | {"saved_on": timezone.localdate().isoformat()})


class SessionMiddleware(middleware.SessionMiddleware):
    """Renews a session that is in use, and takes over the cookies that version 1.1 set."""

    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        # Another app's session is not in our database, and its cookie is never written to.
        key = cookies.get(settings.SESSION_COOKIE_NAME, cookies.get("sessionid"))
        request.session = SessionStore(key)
        if "csrftoken" in cookies and settings.CSRF_COOKIE_NAME not in cookies:
            cookies[settings.CSRF_COOKIE_NAME] = cookies["csrftoken"]

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # After a server error, the database may not be there to read the session from.
        if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR or not _is_due(request):
            return super().process_response(request, response)
        request.session.modified = True
        # A page can still be read while the disk is full.
        with suppress(OperationalError):
            super().process_response(request, response)
        return response


def _is_due(request: HttpRequest) -> bool:
    store = request.session
    if store.modified or not store.accessed or store.is_empty():
        return False
    saved_on = date.fromisoformat(store.get("saved_on", date.min.isoformat()))
    return (timezone.localdate() - saved_on).days >= _RENEW_AFTER_DAYS


class _MessageCookie(cookie.CookieStorage):
    cookie_name = f"{settings.SESSION_COOKIE_NAME}_messages"


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (_MessageCookie, session.SessionStorage)
