"""The rolls that only a GM calls for."""

from django.http import HttpResponse

from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.fights import saves, wounds
from campaigns.forms.fights.saves import CallForm, HarmForm
from campaigns.presenters import player
from campaigns.views.respond import Prompt, form_dialog, posted, run_action


def call(request: CampaignRequest) -> HttpResponse:
    party = player.tabletop(request.campaign).fighters
    intro = "Their phones show a Roll button. You can roll for anyone who is slow."
    prompt = Prompt("Call a save", "Call it", intro, "gm/fight/group_form.html")
    return form_dialog(
        request, prompt, CallForm(posted(request), request.campaign, party), saves.call
    )


def answer_all(request: CampaignRequest) -> HttpResponse:
    return run_action(request, saves.answer)


def call_off(request: CampaignRequest) -> HttpResponse:
    return run_action(request, saves.call_off)


def harm(request: CampaignRequest) -> HttpResponse:
    party = player.tabletop(request.campaign).fighters
    prompt = Prompt("A trap or a fall", "Deal it", template="gm/fight/group_form.html")
    return form_dialog(
        request, prompt, HarmForm(posted(request), request.campaign, party), wounds.harm
    )


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("saves/call/", call, "call-save"),
    ("saves/roll/", answer_all, "answer-all"),
    ("saves/call-off/", call_off, "call-off"),
    ("harm/", harm, "harm"),
]
