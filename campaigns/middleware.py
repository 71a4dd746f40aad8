from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from campaigns import journal

GetResponse = Callable[[HttpRequest], HttpResponse]


def library_edits(get_response: GetResponse) -> GetResponse:
    """Pages show rule numbers, names and texts from the library, so an admin's save redraws them.

    This is middleware because the library's app knows nothing of campaigns.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        saved = request.method == "POST" and response.status_code < 400
        if (
            saved
            and request.resolver_match
            and request.resolver_match.view_name.startswith("admin:rules_")
        ):
            journal.redraw_all()
        return response

    return middleware
