import logging
from urllib.parse import quote

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import trigger_client_event

from campaigns import failures
from rules.engine.errors import Refusal

logger = logging.getLogger(__name__)

# A tap is a post and then a fetch. Either may have failed, so these cannot say what was done.
_AWAY = "The database is not answering. Once it is back, check whether that went through."
_FULL = "The server’s disk seems to be full. Free some space, then check whether that went through."


class GZipPages(GZipMiddleware):
    """Gzip would hold a stream's events back until it had enough of them."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return response if response.streaming else super().process_response(request, response)


class ExplainFailures(MiddlewareMixin):
    """Turns a refusal that no form has shown, a missing database or a full disk into a message."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            if request.headers.get("HX-Request"):
                # Nothing is swapped, so whatever was typed stays where it is.
                notice = {"text": str(error)}
                return trigger_client_event(HttpResponse(status=204), "refused", notice)
            return render(None, "409.html", {"reason": str(error)}, status=409)
        if failures.is_full_disk(error):
            logger.error("%s", failures.describe(error))
            return _failure("507.html", 507, _FULL)
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database is not answering: %s", error)
            return _failure("503.html", 503, _AWAY)
        return None


def _failure(template: str, status: int, notice: str) -> HttpResponse:
    """A whole page, and the same in a line for the script of a page that is open."""
    response = render(None, template, status=status)
    response["X-Notice"] = quote(notice)
    return response
