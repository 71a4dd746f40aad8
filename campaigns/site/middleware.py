import logging

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import trigger_client_event

from rules.engine.errors import Refusal

logger = logging.getLogger(__name__)


class GZipPages(GZipMiddleware):
    """Gzip would hold a stream's events back until it had enough of them."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return response if response.streaming else super().process_response(request, response)


class ExplainFailures(MiddlewareMixin):
    """Turns a refusal that no form has shown, or a database that is away, into a message."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            if request.headers.get("HX-Request"):
                # Nothing is swapped, so whatever was typed stays where it is.
                notice = {"text": str(error)}
                return trigger_client_event(HttpResponse(status=204), "refused", notice)
            return render(None, "409.html", {"reason": str(error)}, status=409)
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database is not answering: %s", error)
            if pool := getattr(connection, "pool", None):
                # After a restart every idle connection is dead, and requests would find them
                # one by one, with a longer pause after each.
                pool.check()
            return render(None, "503.html", status=503)
        return None
