"""The downtime actions as dialogs, for a GM and for a player with their own character."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from campaigns import access
from campaigns.access import CampaignRequest
from campaigns.actions.crew import downtime
from campaigns.forms.crew import downtime as forms
from campaigns.forms.crew.cycle import BoonForm
from campaigns.models import Boon
from campaigns.presenters import player
from campaigns.presenters.crew.factions import gm_dealings
from campaigns.presenters.crew.projects import projects
from campaigns.views.respond import Action, Prompt, form_dialog, posted, run_action
from rules.engine.errors import Refusal

KINDS: dict[str, tuple[str, str, type[forms.ActorForm], Action]] = {
    "reduce": ("Reduce Friction", "Reduce Friction", forms.ReduceForm, downtime.reduce_friction),
    "project": ("Work on a project", "Work on it", forms.ProjectForm, downtime.work_on),
    "vice": ("Indulge a vice", "Indulge", forms.ViceForm, downtime.indulge),
    "recover": ("Recover", "Recover", forms.RecoverForm, downtime.recover),
    "repair": ("Repair an item", "Repair", forms.RepairForm, downtime.repair),
    "other": ("Something else", "Write it down", forms.OtherForm, downtime.do_other),
}


def act(request: CampaignRequest, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    title, button, form_class, action = KINDS[kind]
    table, more = player.tabletop(request.campaign), dict[str, Any]()
    if request.seat:
        more["only"] = request.seat.character_id
        if more["only"] is None:
            raise PermissionDenied
        access.require_edit(request, more["only"])
    if table.crew is None:
        raise Refusal("This campaign has no crew yet.")
    if kind == "project":
        more["clocks"] = table.crew.clocks if request.seat else projects(request.campaign).clocks
    if kind == "reduce":
        more["dealings"] = table.crew.dealings if request.seat else gm_dealings(request.campaign)
    form = form_class(posted(request), table, request.GET, **more)
    prompt = Prompt(title, button, template="crew/downtime_dialog.html", previews=kind != "other")
    return form_dialog(request, prompt, form, action, play=request.seat is None)


def name_boon(request: CampaignRequest, boon_id: int) -> HttpResponse:
    access.require_edit(request, access.fetch(request, Boon, boon_id).character_id)
    return run_action(request, downtime.name_boon, BoonForm(request.POST), boon_id=boon_id)
