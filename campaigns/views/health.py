from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from rules.models import Ruleset


@never_cache
def check(request: HttpRequest) -> HttpResponse:
    """200 if the database answers. If it does not, the middleware makes that a 503."""
    Ruleset.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
