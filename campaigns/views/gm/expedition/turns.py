from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.actions.expedition import turns
from campaigns.forms.change import ChangeForm
from campaigns.forms.expedition import turns as forms
from campaigns.forms.expedition.breather import BreatherForm, CampForm
from campaigns.forms.expedition.checks import CallForm, rolling
from campaigns.models import Character, Entry, Event, Expedition, Step
from campaigns.presenters import player
from campaigns.views.gm.expedition import checks, overview
from campaigns.views.respond import (
    Action,
    Prompt,
    arguments,
    back,
    dialog,
    form_dialog,
    posted,
    run_action,
    run_and_render,
    submit,
)
from rules.engine import clock, procedures
from rules.engine.errors import Refusal
from rules.engine.library import tables
from rules.engine.words import listed
from rules.models import Table


def _from_the_page(request: CampaignRequest) -> dict[str, str]:
    """The step and the dice that were showing on the page come along into a dialog."""
    step = request.GET.get("step", "")
    step = step if step in Step.values else _under_way(request).step
    return {"step": step, "faces": request.GET.get("faces", "")}


def _under_way(request: CampaignRequest) -> Expedition:
    if request.campaign.expedition is None:
        raise Refusal("No expedition is under way. Begin one first.")
    return request.campaign.expedition


@require_POST
def next_turn(request: CampaignRequest) -> HttpResponse:
    given = arguments(rolling(forms.TurnForm(request.POST), procedures.of(request.campaign.rules)))
    return run_and_render(request, overview.show, turns.next_turn, **given)


def pass_turns(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Pass several turns", "Pass them", "Time stops at the first event.")
    form = forms.PassTurnsForm(posted(request), initial=_from_the_page(request))
    if not _under_way(request).in_peril:
        form.leave_out("faces")
    rolling(form, checks.standing(request))
    return form_dialog(request, prompt, form, turns.pass_turns, play=True)


def _for_a_breather(request: CampaignRequest, form: BreatherForm) -> None:
    procedure = checks.standing(request).breathe(in_peril=True)
    hint = procedure.prompt if procedure.dice else "No roll this turn"
    rolling(form, procedure).fields["faces"].widget.attrs["placeholder"] = hint


def breather(request: CampaignRequest) -> HttpResponse:
    now, table = _under_way(request), player.tabletop(request.campaign)
    plans = dict(Character.objects.filter(campaign=request.campaign).values_list("id", "plan"))
    form = BreatherForm(posted(request), table.party, plans, now.step)
    form.initial.update(_from_the_page(request))
    if not now.in_peril:
        form.leave_out("faces")
    else:
        _for_a_breather(request, form)
    prompt = Prompt("Rest", "Take the breather", template="gm/breather.html")
    return _rest_dialog(request, prompt, form, turns.take_breather, "breather")


def _rest_dialog(
    request: CampaignRequest, prompt: Prompt, form: BreatherForm, action: Action, kind: str
) -> HttpResponse:
    if submit(request, form, action, play=True):
        return back(request)
    kinds, in_peril = (("breather", "Breather"), ("camp", "Camp")), _under_way(request).in_peril
    context = {"prompt": prompt, "form": form, "kind": kind, "kinds": kinds, "in_peril": in_peril}
    return dialog(request, prompt.template, **context)


def camp(request: CampaignRequest) -> HttpResponse:
    now, party = _under_way(request), player.tabletop(request.campaign).party
    rows = Character.objects.filter(campaign=request.campaign)
    hungry = {row.pk for row in rows if row.fed_day < clock.day(request.campaign.now)}
    form = CampForm(posted(request), party, {row.pk: row.plan for row in rows}, hungry)
    form.initial.update(_from_the_page(request))
    if not now.in_peril:
        form.leave_out("faces", "then")
    else:
        _for_a_breather(request, form)
    intro = (
        "Two watches, with a meal and an action each. Those who have eaten today then reroll Guard."
    )
    prompt = Prompt("Rest", "Make camp", intro, "gm/breather.html")
    return _rest_dialog(request, prompt, form, turns.camp, "camp")


def go_on_with_camp(request: CampaignRequest) -> HttpResponse:
    form = rolling(CallForm(request.POST), procedures.of(request.campaign.rules))
    return run_action(request, turns.go_on_with_camp, form, play=True)


def rest(request: CampaignRequest) -> HttpResponse:
    return run_action(request, turns.rest, play=True)


def roll_now(request: CampaignRequest) -> HttpResponse:
    return run_action(request, turns.roll_now, forms.RollNowForm(request.POST), play=True)


def change(request: CampaignRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event, entry__campaign=request.campaign, pk=event_id)
    expedition = request.campaign.expedition
    environment = expedition.environment if expedition else None
    party = player.tabletop(request.campaign).party
    tables_here = environment.value() if environment else tables.Environment()
    readable = environment is None or environment.owner_id in (None, request.user.pk)

    def find_table(pk: int) -> tables.RollTable | None:
        table = Table.objects.open_to(request.user).filter(pk=pk).first()
        hidden = (
            not readable
            and environment
            and pk in (environment.events_id, environment.encounters_id)
        )
        return table.value() if table and not hidden else None

    form = ChangeForm(
        posted(request), event, party, tables_here, readable=readable, find_table=find_table
    )
    is_turn = event.entry.kind == Entry.Kind.PLAY
    button = "Replay the turn" if is_turn else "Change it"
    since = request.campaign.entries.filter(pk__gt=event.entry_id, standing=True)
    intro, followed = event.text, since.filter(follow_up__startswith=f"{event.entry_id}-")
    if labels := listed(each.label for each in followed):
        intro += f" What followed it stays, unless you undo it in the Journal: {labels}."
    prompt = Prompt("Change this event", button, intro, "gm/change.html")
    return form_dialog(request, prompt, form, turns.change, event_id=event_id)
