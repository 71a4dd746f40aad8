"""What GMs and players both use as they write: the link picker, and pictures."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaigns import access, journal
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.world import pictures
from campaigns.forms.world.pictures import PictureForm
from campaigns.models import Campaign
from campaigns.presenters.player import pages as players
from campaigns.presenters.world import pages
from campaigns.views.respond import (
    Action,
    Prompt,
    back,
    dialog,
    posted,
    run_action,
    submit,
    throttle,
)
from rules.engine.errors import Refusal
from rules.engine.library.links import key, linkable

_MOST_OFFERED = 8


def offer_names(request: CampaignRequest) -> HttpResponse:
    if request.seat:
        finder = players.finder(request.campaign, request.seat.character_id)
    else:
        finder = pages.finder(request.campaign, request.user.pk)
    typed = key(request.GET.get("q", "")[:200])
    targets = (each for index in (finder.world, finder.library) for each in index.by_ref.values())
    found = [each for each in targets if typed in key(each.name)]
    found.sort(key=lambda each: not key(each.name).startswith(typed))
    offered = [(linkable(each.name), each.kind) for each in found[:_MOST_OFFERED]]
    return JsonResponse({"names": offered})


@require_POST
def upload(request: CampaignRequest) -> HttpResponse:
    """Answers with what to write in the text."""
    if request.seat:
        if request.seat.character_id is None:
            raise PermissionDenied
        throttle(request.seat)
    form = PictureForm(request.POST, request.FILES)
    try:
        if request.campaign.archived:
            raise Refusal("This campaign is archived.")
        if not form.is_valid():
            raise Refusal(form.errors["picture"][0])
        with journal.locked(request.campaign):
            pictures.keep(request.campaign, [picture := form.cleaned_data["picture"]])
    except Refusal as refusal:
        return JsonResponse({"refused": str(refusal)})
    return JsonResponse({"text": f"![[{picture.name}]]"})


def picture_file(campaign: Campaign, name: str, size: str) -> HttpResponse:
    if (data := campaign.pictures.filter(name=name).values_list(size, flat=True).first()) is None:
        raise Http404
    return HttpResponse(data, "image/webp")


def picture(request: CampaignRequest, picture: str) -> HttpResponse:
    campaign, seat = request.campaign, request.seat
    if seat and not players.can_see_picture(campaign, seat.character_id, picture):
        raise Http404
    return picture_file(campaign, picture, "small" if seat else "large")


def picture_dialog(
    request: CampaignRequest, prompt: Prompt, now: str, action: Action, **given: Any
) -> HttpResponse:
    """Choosing a picture in place of `now`, or removing that one."""
    if "remove" in request.POST:
        return run_action(request, action, picture=None, **given)
    form = PictureForm(posted(request), request.FILES or None)
    if submit(request, form, action, **given):
        return back(request)
    return dialog(request, "shared/file_form.html", prompt=prompt, form=form, picture=now)


def portrait(request: CampaignRequest, character_id: int) -> HttpResponse:
    character = access.own_character(request, character_id)
    prompt = Prompt(f"A portrait of {character}", intro="Everyone at the table sees it.")
    now = character.portrait
    return picture_dialog(request, prompt, now, pictures.set_portrait, character_id=character_id)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("names/", offer_names, "names"),
    ("pictures/", upload, "upload-picture"),
    ("pictures/<str:picture>", picture, "picture"),
    ("characters/<int:character_id>/portrait/", portrait, "portrait-picture"),
]
