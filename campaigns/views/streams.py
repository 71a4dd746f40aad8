from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from campaigns import live
from campaigns.access import Visit
from campaigns.models import Campaign


def respond(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    if not isinstance(request, ASGIRequest):
        # WSGI would wait for the stream's end before it sent a byte. The page polls instead.
        return HttpResponse(status=204)
    return StreamingHttpResponse(
        live.stream(campaign), content_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )


def stream(request: Visit) -> HttpResponseBase:
    return respond(request, request.campaign)
