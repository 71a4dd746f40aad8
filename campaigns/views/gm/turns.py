from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.actions import turns
from campaigns.forms import expedition as forms
from campaigns.forms.breather import BreatherForm
from campaigns.models import Character, Event, Expedition
from campaigns.presenters import player
from campaigns.views.gm import expedition
from campaigns.views.respond import Prompt, arguments, ask, back, posted, tap, write
from rules.engine import tables
from rules.engine.errors import Refusal
from rules.engine.words import dice_count


def _under_way(request: CampaignRequest) -> Expedition:
    if request.campaign.expedition is None:
        raise Refusal("No expedition is under way. Begin one first.")
    return request.campaign.expedition


@require_POST
def next_turn(request: CampaignRequest) -> HttpResponse:
    given = arguments(forms.TurnForm(request.POST))
    with write(request, play=True) as game:
        turns.next_turn(game, **given)
    if not request.htmx:
        return back(request)
    # The tap that matters most is answered in one trip, without the usual redirect.
    request.campaign = game.campaign
    return expedition.show(request)


def pass_turns(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Pass several turns", "Pass them", "Time stops at the first event.")
    form = forms.PassTurnsForm(posted(request), initial={"step": _under_way(request).step})
    return ask(request, prompt, form, turns.pass_turns, play=True)


def breather(request: CampaignRequest) -> HttpResponse:
    now, table = _under_way(request), player.tabletop(request.campaign)
    plans = dict(Character.objects.filter(campaign=request.campaign).values_list("id", "plan"))
    form = BreatherForm(posted(request), table.party, plans, now.step)
    if not now.in_peril:
        form.leave_out("faces")
    elif table.expedition:
        form.fields["faces"].widget.attrs["placeholder"] = (
            f"Optional: {dice_count(table.expedition.outlook.next_roll)}"
        )
    prompt = Prompt("Breather", "Take the breather", template="gm/breather.html")
    return ask(request, prompt, form, turns.take_breather, play=True)


def rest(request: CampaignRequest) -> HttpResponse:
    return tap(request, turns.rest, play=True)


def roll_now(request: CampaignRequest) -> HttpResponse:
    return tap(request, turns.roll_now, forms.RollNowForm(request.POST), play=True)


def change(request: CampaignRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event, entry__campaign=request.campaign, pk=event_id)
    place = _under_way(request).environment
    party = player.tabletop(request.campaign).party
    tables_here = place.value() if place else tables.Environment()
    readable = place is None or place.owner_id in (None, request.user.pk)
    form = forms.ChangeForm(posted(request), event, party, tables_here, readable=readable)
    prompt = Prompt("Change this event", "Replay the turn", event.text)
    return ask(request, prompt, form, turns.change, event_id=event_id)
