from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from campaigns import live
from campaigns.access import CampaignRequest
from campaigns.models import Campaign


def respond(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    if not isinstance(request, ASGIRequest):
        # WSGI would wait for the stream's end before it sent a byte. The page polls instead.
        return HttpResponse(status=204)
    events = live.stream(campaign.pk, campaign.revision, campaign.access_revision)
    request.scope[live.EVENTS] = events  # type: ignore[index]
    headers = {"X-Accel-Buffering": "no"}
    return StreamingHttpResponse(content_type="text/event-stream", headers=headers)


def stream(request: CampaignRequest) -> HttpResponseBase:
    return respond(request, request.campaign)
