import logging
from urllib.parse import quote

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import trigger_client_event

from campaigns import addresses, failures
from rules.engine.errors import Refusal

logger = logging.getLogger(__name__)

# A tap is a post and then a fetch. Either may have failed, so these cannot say what was done.
_AWAY = "The database is not answering. Once it is back, check whether that went through."
_FULL = "The server’s disk seems to be full. Free some space, then check whether that went through."


class RefuseUnknownProxies(MiddlewareMixin):
    """Only the proxy may say that a request came by HTTPS. To ignore another would only loop."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        claims = settings.SECURE_PROXY_SSL_HEADER and "HTTP_X_FORWARDED_PROTO" in request.META
        if not claims or addresses.is_from_proxy(request):
            return None
        advice = (
            f"This request was passed on by {request.META.get('REMOTE_ADDR')}, which Grindstone "
            "does not know as its proxy. If it is, the admin can name it in GRINDSTONE_PROXIES: "
            "see “Behind a proxy” in docs/hosting.md."
        )
        logger.warning("%s", advice)
        return HttpResponse(advice, "text/plain; charset=utf-8", status=403)


class GZipPages(GZipMiddleware):
    """Gzip would hold a stream's events back until it had enough. A picture is packed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.streaming or response.get("Content-Type") in ("image/webp", "application/zip"):
            return response
        return super().process_response(request, response)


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
