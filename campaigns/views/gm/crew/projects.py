"""The crew's clocks and boons."""

from django.http import HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.crew import clocks, downtime
from campaigns.forms.crew import cycle as forms
from campaigns.models import Boon, Clock
from campaigns.presenters.crew.projects import projects
from campaigns.views.respond import Prompt, back, dialog, form_dialog, posted, run_action, submit


def add_clock(request: CampaignRequest) -> HttpResponse:
    major = "major" in request.GET
    intro = "If it is finished already, fill every segment." if major else ""
    prompt = Prompt("A major project" if major else "A new clock", "Start it", intro)
    form = forms.NewClockForm(posted(request), initial={"major": major})
    return form_dialog(request, prompt, form, clocks.add)


def add_score_clock(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt(
        "A clock for this Score",
        "Start it",
        "It is put away when the Score ends, unless you keep it.",
        "gm/crew/new_clock.html",
    )
    form = forms.NewClockForm(posted(request), instance=Clock(for_score=True, segments=6))
    if submit(request, form, clocks.add, for_score=True):
        return back(request)
    running = projects(request.campaign).clocks
    return dialog(request, prompt.template, prompt=prompt, form=form, running=running)


def edit_clock(request: CampaignRequest, clock_id: int) -> HttpResponse:
    clock = access.fetch(request, Clock, clock_id)
    prompt = Prompt(f"Edit {clock}", template="gm/clock_form.html")
    form = forms.ClockForm(posted(request), instance=clock)
    return form_dialog(request, prompt, form, clocks.edit, clock_id=clock_id)


def tick_clock(request: CampaignRequest, clock_id: int) -> HttpResponse:
    access.fetch(request, Clock, clock_id)
    return run_action(request, clocks.tick, forms.TickForm(request.POST), clock_id=clock_id)


def remove_clock(request: CampaignRequest, clock_id: int) -> HttpResponse:
    access.fetch(request, Clock, clock_id)
    return run_action(request, clocks.remove, clock_id=clock_id)


def use_boon(request: CampaignRequest, boon_id: int) -> HttpResponse:
    access.fetch(request, Boon, boon_id)
    return run_action(request, downtime.use_boon, boon_id=boon_id)
