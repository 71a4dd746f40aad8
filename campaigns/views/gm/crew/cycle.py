"""The steps of the crew's cycle."""

from functools import partial

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import CampaignRequest
from campaigns.actions.crew import downtime, group_rolls, scores
from campaigns.forms.crew import cycle as forms
from campaigns.forms.crew.downtime import ReduceForm
from campaigns.forms.crew.score_end import EndScoreForm
from campaigns.models.scores import operations
from campaigns.presenters import player
from campaigns.presenters.crew import forecast, score_log
from campaigns.presenters.crew.factions import gm_dealings
from campaigns.presenters.crew.scores import gm_scene
from campaigns.views.gm.crew.overview import in_play
from campaigns.views.respond import Prompt, back, dialog, form_dialog, posted, run_action, submit
from rules.engine.crew import action_roll
from rules.engine.crew import cycle as engine
from rules.engine.crew.factions import STRAINED_AT
from rules.engine.party import Wear
from rules.engine.words import dice_count


def start_score(request: CampaignRequest) -> HttpResponse:
    roll = in_play(request).roll
    column = operations(request.campaign).filter(name=roll.operation).first() if roll else None
    form = forms.StartScoreForm(
        posted(request),
        initial={"operation": column},
        campaign=request.campaign,
        dealings=gm_dealings(request.campaign),
    )
    return form_dialog(
        request, Prompt("The next Score", "Start Score"), form, scores.start, play=True
    )


def set_stakes(request: CampaignRequest) -> HttpResponse:
    return run_action(request, scores.set_stakes, forms.StakesForm(request.POST))


def add_friction(request: CampaignRequest) -> HttpResponse:
    prompt = Prompt("Add Friction", "Add", "It stays when the Score ends.")
    form = forms.AddFrictionForm(posted(request), gm_dealings(request.campaign))
    return form_dialog(request, prompt, form, scores.add_friction, play=True)


def burn(request: CampaignRequest) -> HttpResponse:
    every = request.campaign.crew_rules.burn_per_entropy
    intro = f"The crew has {in_play(request).friction}. Every {every} burned take 1 off Entropy."
    form = forms.BurnForm(posted(request))
    prompt = Prompt("Burn Friction", "Burn", intro, previews=True)
    return form_dialog(request, prompt, form, scores.burn, play=True)


def end_score(request: CampaignRequest) -> HttpResponse:
    crew, rules = in_play(request), request.campaign.crew_rules
    clocks = list(crew.clocks.filter(archived=False, for_score=True))
    form = EndScoreForm(posted(request), rules, _worn_gear(request), clocks)
    chosen, dealings = request.POST or request.GET, gm_dealings(request.campaign)
    if dealings.factions:
        form.offer_payoff(crew, dealings, chosen)
    if submit(request, form, scores.end, play=True):
        return back(request)
    fallout = form.read_fallout(partial(form.previewed, chosen))
    after, lines = engine.end_score(crew.as_value(), crew.score, fallout, rules)
    waiting = "A group action still waits for its rolls, and is called off."
    return dialog(
        request,
        "gm/end_score.html",
        prompt=Prompt(
            f"End {crew.score}", "End Score", waiting if crew.group_action else "", previews=True
        ),
        form=form,
        crew=crew,
        parts=fallout.parts(rules),
        gain=fallout.gain(rules),
        lines=[each for each in lines[:-1] if not each.source],
        after=after,
        memories=score_log.memories(request.campaign) if crew.plays_scores else (),
        vents=after.entropy != crew.entropy,
    )


def _worn_gear(request: CampaignRequest) -> str:
    table = player.tabletop(request.campaign)
    worn = [
        f"{item.wear.title()}: {table.party.describe(item)}."
        for card in table.party_cards
        for item in card.sheet.items
        if item.wear != Wear.SOUND
    ]
    return " ".join(worn) if request.campaign.has_gear else ""


@require_POST
def reduce_friction(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    form = ReduceForm(request.POST, player.tabletop(campaign), {}, dealings=gm_dealings(campaign))
    return run_action(request, downtime.reduce_friction, form, play=True)


def end_downtime(request: CampaignRequest) -> HttpResponse:
    crew, scene = in_play(request).as_value(), gm_scene(request.campaign)
    engine.require(crew, "end Downtime", engine.Phase.DOWNTIME)
    craving = score_log.craving(request.campaign, in_play(request), scene) if scene else []
    known = gm_dealings(request.campaign).factions if crew.entropy >= STRAINED_AT else ()
    allies = [each for each in known if each.status > 0]
    form = forms.EndDowntimeForm(
        posted(request), campaign=request.campaign, craving=craving, allies=allies
    )
    if submit(request, form, downtime.end, play=True):
        return back(request)
    ending = forecast.ending(crew, request.campaign.crew_rules)
    rolled = dice_count(action_roll.dice_rolled(ending.pool))
    form.fields["faces"].widget.attrs["placeholder"] = f"Type your {rolled}"
    prompt = Prompt("Settle and roll", "End Downtime", previews=True)
    return dialog(request, "gm/end_downtime.html", prompt=prompt, form=form, ending=ending)


def pick_column(request: CampaignRequest) -> HttpResponse:
    return run_action(
        request, scores.pick_column, forms.ColumnForm(request.POST, campaign=request.campaign)
    )


def reveal(request: CampaignRequest) -> HttpResponse:
    return run_action(request, scores.reveal)


def finish_group(request: CampaignRequest) -> HttpResponse:
    return run_action(request, group_rolls.finish, play=True)


def call_off_group(request: CampaignRequest) -> HttpResponse:
    return run_action(request, group_rolls.call_off)
