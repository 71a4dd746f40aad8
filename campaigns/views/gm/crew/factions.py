"""Factions and debts."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.crew import clocks, debts, factions, scores
from campaigns.forms.crew import factions as forms
from campaigns.forms.crew.cycle import NewClockForm, RestructureForm
from campaigns.models import Clock, Debt, Faction, Page
from campaigns.presenters.crew import score_log
from campaigns.presenters.crew.factions import gm_dealings
from campaigns.views.gm.crew.overview import in_play
from campaigns.views.gm.layout import page
from campaigns.views.respond import Prompt, form_dialog, go, posted, run_action, url, write
from rules.engine.errors import Refusal


def overview(request: CampaignRequest) -> HttpResponse:
    return page(
        request, "gm/crew/factions_page.html", "world", dealings=gm_dealings(request.campaign)
    )


def add(request: CampaignRequest) -> HttpResponse:
    form = forms.NewFactionsForm(posted(request))
    return form_dialog(request, Prompt("New factions", "Add them"), form, factions.add_all)


def edit(request: CampaignRequest, faction_id: int) -> HttpResponse:
    row = access.fetch(request, Faction, faction_id)
    prompt = Prompt(row.name, template="gm/crew/faction_form.html")
    form = forms.FactionForm(posted(request), instance=row)
    return form_dialog(request, prompt, form, factions.edit, faction_id=faction_id)


def remove(request: CampaignRequest, faction_id: int) -> HttpResponse:
    access.fetch(request, Faction, faction_id)
    return run_action(request, factions.remove, faction_id=faction_id)


@require_POST
def open_page(request: CampaignRequest, faction_id: int) -> HttpResponse:
    access.fetch(request, Faction, faction_id)
    with write(request) as game:
        made = factions.make_page(game, faction_id)
    return go(request, url(request, "page", made.pk))


def add_clock(request: CampaignRequest, faction_id: int) -> HttpResponse:
    row = access.fetch(request, Faction, faction_id)
    form = NewClockForm(posted(request), instance=Clock(faction=row, private=True))
    prompt = Prompt(f"A clock of {row}", "Start it")
    return form_dialog(request, prompt, form, clocks.add, faction_id=faction_id)


def answer_courting(request: CampaignRequest, faction_id: int) -> HttpResponse:
    access.fetch(request, Faction, faction_id)
    form = forms.CourtingForm(request.POST)
    return run_action(request, factions.answer_courting, form, faction_id=faction_id)


def roll_clocks(request: CampaignRequest) -> HttpResponse:
    form = forms.MovesForm(posted(request), gm_dealings(request.campaign))
    has_moved = score_log.factions_have_moved(request.campaign)
    again = "You have rolled their clocks in this Downtime already." if has_moved else ""
    prompt = Prompt("The factions move", "Roll", again)
    return form_dialog(request, prompt, form, factions.roll_clocks, play=True)


def choose_person(request: CampaignRequest) -> HttpResponse:
    if (roll := in_play(request).roll) is None:
        raise Refusal("No Friction event is pending.")
    pages = Page.objects.filter(campaign=request.campaign, archived=False, tied_to__archived=False)
    form = forms.PersonForm(posted(request), list(pages.select_related("tied_to")), roll.person_id)
    return form_dialog(request, Prompt("The event’s person"), form, scores.name_person)


def add_debt(request: CampaignRequest) -> HttpResponse:
    form = forms.NewDebtForm(posted(request))
    return form_dialog(request, Prompt("A new debt", "Add it"), form, debts.add)


def edit_debt(request: CampaignRequest, debt_id: int) -> HttpResponse:
    form = forms.DebtForm(posted(request), instance=access.fetch(request, Debt, debt_id))
    prompt = Prompt("The debt", template="gm/crew/debt_form.html")
    return form_dialog(request, prompt, form, debts.edit, debt_id=debt_id)


def remove_debt(request: CampaignRequest, debt_id: int) -> HttpResponse:
    access.fetch(request, Debt, debt_id)
    return run_action(request, debts.remove, debt_id=debt_id)


def restructure(request: CampaignRequest, debt_id: int) -> HttpResponse:
    how = f"The debt to {access.fetch(request, Debt, debt_id)} is cleared"
    form = RestructureForm(posted(request), initial={"how": how})
    prompt = Prompt("Restructure", "Restructure")
    return form_dialog(request, prompt, form, debts.restructure, debt_id=debt_id)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("factions/", overview, "factions"),
    ("factions/new/", add, "add-factions"),
    ("factions/moves/", roll_clocks, "faction-moves"),
    ("factions/<int:faction_id>/", edit, "edit-faction"),
    ("factions/<int:faction_id>/remove/", remove, "remove-faction"),
    ("factions/<int:faction_id>/page/", open_page, "faction-page"),
    ("factions/<int:faction_id>/clocks/new/", add_clock, "add-faction-clock"),
    ("factions/<int:faction_id>/courted/", answer_courting, "courted"),
    ("crew/event/person/", choose_person, "event-person"),
    ("debts/new/", add_debt, "add-debt"),
    ("debts/<int:debt_id>/", edit_debt, "edit-debt"),
    ("debts/<int:debt_id>/remove/", remove_debt, "remove-debt"),
    ("debts/<int:debt_id>/restructure/", restructure, "restructure-debt"),
]
