"""A Score's rolls and the crew's members, for a GM and for a player with their own character."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.crew import (
    counters,
    fortunes,
    group_rolls,
    members,
    preparations,
    score_rolls,
)
from campaigns.actions.party import characters
from campaigns.forms.crew import members as forms
from campaigns.forms.crew.action_rolls import GroupForm, OwnRollForm, SoloForm
from campaigns.forms.crew.fortunes import EngagementForm, FortuneForm, ResistForm, UseForm
from campaigns.forms.crew.rolls import RollForm
from campaigns.models import Character, Counter
from campaigns.presenters import player
from campaigns.presenters.crew.scores import MemberView, Scene, gm_scene
from campaigns.views.respond import (
    Action,
    Prompt,
    arguments,
    dialog,
    form_dialog,
    posted,
    run_action,
    run_and_render,
)
from rules.engine.crew.score import RollKind
from rules.engine.errors import Refusal
from rules.engine.words import listed

# Which roll: its kind, then whose, then with which Action or attribute.
_PICK = re.compile(
    r"(group|fortune|engagement|use)|(action)-(\d{1,9})(?:-(\d|1[01]))?|(resist)-(\d{1,9})(?:-([012]))?"
)
_ACTIONS: dict[RollKind, Action] = {
    RollKind.ACTION: score_rolls.act,
    RollKind.GROUP: group_rolls.begin,
    RollKind.RESIST: fortunes.resist,
    RollKind.FORTUNE: fortunes.fortune,
    RollKind.ENGAGEMENT: fortunes.engage,
    RollKind.USE: fortunes.use_unreliable,
}


def _scene_for(request: CampaignRequest) -> Scene:
    if request.seat:
        crew = player.tabletop(request.campaign).crew
        scene = crew.scene if crew else None
    else:
        scene = gm_scene(request.campaign)
    if scene is None:
        raise Refusal("No crew plays its Scores here.")
    return scene


def _own(request: CampaignRequest, character_id: int) -> MemberView:
    if who := _scene_for(request).member(character_id):
        access.require_edit(request, character_id)
        return who
    access.fetch(request, Character, character_id)
    raise Http404


def _seated(request: CampaignRequest) -> MemberView | None:
    if request.seat is None:
        return None
    if request.seat.character_id is None:
        raise PermissionDenied
    return _own(request, request.seat.character_id)


def roll_form(request: CampaignRequest, pick: str, data: Mapping[str, Any] | None) -> RollForm:
    if not (found := _PICK.fullmatch(pick)):
        raise Http404
    kind, *numbers = filter(None, found.groups())
    given = data, request.GET, _scene_for(request)
    if numbers:
        who, place = _own(request, int(numbers[0])), int(numbers[1]) if numbers[1:] else None
        return (SoloForm if kind == RollKind.ACTION else ResistForm)(*given, who=who, place=place)
    seated = _seated(request)
    if kind == RollKind.GROUP:
        return GroupForm(*given, who=seated)
    if kind == RollKind.FORTUNE:
        return FortuneForm(*given, by_gm=seated is None)
    return EngagementForm(*given) if kind == RollKind.ENGAGEMENT else UseForm(*given)


def roll(request: CampaignRequest, pick: str) -> HttpResponse:
    form = roll_form(request, pick, posted(request))
    action, by_gm = _ACTIONS[form.kind], request.seat is None
    prompt = Prompt(form.title, template="crew/roll_dialog.html")
    return form_dialog(request, prompt, form, action, play=by_gm)


def roll_in_place(
    request: CampaignRequest, pick: str, view: Callable[[CampaignRequest], HttpResponse]
) -> HttpResponse:
    """From a form on `view`'s page, and not in a dialog."""
    form = roll_form(request, pick, request.POST)
    return run_and_render(request, view, _ACTIONS[form.kind], **arguments(form))


def roll_own(request: CampaignRequest, character_id: int) -> HttpResponse:
    who = _own(request, character_id)
    form = OwnRollForm(posted(request), request.GET, _scene_for(request), who=who)
    prompt = Prompt(form.title, template="crew/roll_dialog.html")
    return form_dialog(request, prompt, form, group_rolls.answer)


def load(request: CampaignRequest, character_id: int) -> HttpResponse:
    who = _own(request, character_id)
    form = forms.LoadForm(posted(request), who)
    brought = listed(name for name, _ in who.gear)
    intro = f"{who.carried} of {who.capacity} so far: {brought}." if brought else ""
    prompt = Prompt(f"{who.name}’s Load", intro=intro or "Declare things as you need them.")
    return form_dialog(request, prompt, form, preparations.carry, character_id=character_id)


def flashback(request: CampaignRequest, character_id: int) -> HttpResponse:
    prompt = Prompt(f"{_own(request, character_id).name}’s flashback", "Flash back")
    form = forms.FlashbackForm(posted(request))
    return form_dialog(request, prompt, form, preparations.flashback, character_id=character_id)


def member_sheet(request: CampaignRequest, character_id: int) -> HttpResponse:
    who, scene = _own(request, character_id), _scene_for(request)
    return dialog(request, "gm/crew/member_sheet.html", who=who, scene=scene, edits=True)


def edit_member(request: CampaignRequest, character_id: int) -> HttpResponse:
    who = _own(request, character_id)
    prompt = Prompt(
        who.name, intro="Everyone sees traumas and harm.", template="crew/member_form.html"
    )
    form = forms.MemberForm(posted(request), who)
    return form_dialog(request, prompt, form, members.edit, character_id=character_id)


def stress(request: CampaignRequest, character_id: int) -> HttpResponse:
    _own(request, character_id)
    return run_action(
        request, members.adjust_stress, forms.StepForm(request.POST), character_id=character_id
    )


def harm(request: CampaignRequest, character_id: int) -> HttpResponse:
    prompt = Prompt(f"Harm to {_own(request, character_id).name}", "Deal it")
    form = forms.HarmForm(posted(request), initial={"level": request.GET.get("level", 1)})
    return form_dialog(request, prompt, form, members.harm, character_id=character_id)


def write_down(request: CampaignRequest, character_id: int) -> HttpResponse:
    _own(request, character_id)
    return run_action(
        request, members.write_down, forms.NameForm(request.POST), character_id=character_id
    )


def fate(request: CampaignRequest, character_id: int) -> HttpResponse:
    _own(request, character_id)
    return run_action(
        request, characters.edit, forms.FateForm(request.POST), character_id=character_id
    )


def count(request: CampaignRequest, character_id: int, counter_id: int) -> HttpResponse:
    who = _own(request, character_id)
    if request.seat and counter_id not in (each.id for each in who.counts):
        raise Http404
    access.fetch(request, Counter, counter_id)
    form = forms.StepForm(request.POST)
    return run_action(
        request, counters.adjust, form, counter_id=counter_id, character_id=character_id
    )


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("crew/roll/<slug:pick>/", roll, "score-roll"),
    ("crew/members/<int:character_id>/", edit_member, "member"),
    ("crew/members/<int:character_id>/group/", roll_own, "own-roll"),
    ("crew/members/<int:character_id>/load/", load, "load"),
    ("crew/members/<int:character_id>/flashback/", flashback, "flashback"),
    ("crew/members/<int:character_id>/stress/", stress, "stress"),
    ("crew/members/<int:character_id>/harm/", harm, "score-harm"),
    ("crew/members/<int:character_id>/name/", write_down, "write-down"),
    ("crew/members/<int:character_id>/counters/<int:counter_id>/", count, "member-count"),
]
