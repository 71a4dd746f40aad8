"""Pictures as a site's map and on the display, and clearing out those that nothing shows."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access, journal
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.world import pictures
from campaigns.forms.world.pictures import DisplayForm, PinForm
from campaigns.models import Site
from campaigns.presenters.player.pages import can_see_picture
from campaigns.presenters.world.atlas import atlas
from campaigns.views.respond import Prompt, arguments, back, form_dialog, posted, run_action
from campaigns.views.world import picture_dialog
from rules.engine.errors import Refusal


def site_picture(request: CampaignRequest, site_id: int) -> HttpResponse:
    site = access.fetch(request, Site, site_id)
    prompt = Prompt("A picture as the map", intro="Only GMs see it. Players keep the drawn map.")
    return picture_dialog(request, prompt, site.picture, pictures.set_map, site_id=site_id)


def pin(request: CampaignRequest, site_id: int) -> HttpResponse:
    access.fetch(request, Site, site_id)
    point = {name: request.GET[name] for name in "xy" if name in request.GET}
    form = PinForm(posted(request), atlas(request.campaign).by_site[site_id], point)
    return form_dialog(request, Prompt("Pin a place here", "Pin it"), form, pictures.pin)


@require_POST
def display(request: CampaignRequest) -> HttpResponse:
    name = arguments(DisplayForm(request.POST))["name"]
    if name and not can_see_picture(request.campaign, None, name):
        raise Refusal("Reveal its page to everyone first.")
    return run_action(request, pictures.display, name=name)


@require_POST
def delete_unused(request: CampaignRequest) -> HttpResponse:
    if request.campaign.archived:
        raise Refusal("This campaign is archived.")
    with journal.locked(request.campaign):
        if not pictures.delete_unused(request.campaign):
            raise Refusal("Every picture is in use.")
    return back(request)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("sites/<int:site_id>/picture/", site_picture, "site-picture"),
    ("sites/<int:site_id>/pin/", pin, "pin-place"),
    ("display/picture/", display, "display"),
    ("pictures/unused/delete/", delete_unused, "delete-unused"),
]
