"""The Rules tab: a ruleset as it is being written, its odds, and how the campaign's have played."""

import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import CampaignRequest, CampaignView
from campaigns.actions.expedition import rulesets as actions
from campaigns.exports import rules as markdown
from campaigns.forms.expedition.rulesets import ConditionForm, RulesetFileForm, RulesetForm
from campaigns.models import OwnRuleset
from campaigns.presenters.expedition import comparison, played
from campaigns.presenters.expedition.choices import Choice, choices
from campaigns.presenters.snapshot import base_friction
from campaigns.views.files import download
from campaigns.views.gm.crew import odds as crew_odds
from campaigns.views.gm.layout import page
from campaigns.views.respond import (
    Prompt,
    arguments,
    dialog,
    form_dialog,
    go,
    posted,
    run_action,
    submit,
    url,
    write,
)
from campaigns.views.sheet.characters import common_conditions
from rules.engine import odds, rulesets
from rules.engine.conditions import Condition
from rules.engine.house_rules import HouseRules
from rules.models import Table
from rules.models.tables import Namesakes


@dataclass(frozen=True)
class _Editor:
    """All that is chosen on the page is in its address, and nothing is stored until it is asked."""

    offered: dict[str, Choice]
    source: Choice
    against: Choice
    base: int
    form: RulesetForm

    @classmethod
    def of(cls, request: CampaignRequest) -> "_Editor":
        campaign, chosen = request.campaign, request.POST or request.GET
        offered = choices(campaign)
        pools = {key: each for key, each in offered.items() if each.is_pool}
        source = pools.get(chosen.get("from", "")) or next(iter(pools.values()))
        taken = [each.title for each in offered.values()]
        form = RulesetForm(chosen, source.ruleset, Namesakes(campaign.owner_id).table, taken)
        is_as_played = source.key == "now" and not form.query
        others = (each for each in offered.values() if each.title != source.title)
        usual = next(others, source) if is_as_played else offered["now"]
        now, base = base_friction(campaign), chosen.get("base", "")
        fixed = (
            int(base)
            if base in map(str, odds.BASES)
            else min(now.dice if now else 0, odds.BASES[-1])
        )
        return cls(offered, source, offered.get(chosen.get("against", ""), usual), fixed, form)

    @property
    def sides(self) -> list[comparison.Side]:
        """The ruleset that is being written comes last."""
        pool = arguments(self.form)["ruleset"].pool
        own = comparison.Side(pool.name, HouseRules(pool=pool), self.base * pool.has_base)
        return [comparison.Side(self.against.title, self.against.rules, self.base), own]

    @property
    def query(self) -> str:
        chosen = {"from": self.source.key, "against": self.against.key, "base": self.base}
        return urlencode(chosen | self.form.query)


def show(request: CampaignRequest) -> HttpResponse:
    campaign, context = request.campaign, dict[str, Any]()
    if campaign.has_expedition:
        editor, scope = _Editor.of(request), request.GET.get("played", "")
        report = played.report(campaign, scope)
        context |= {
            "editor": editor,
            "form": editor.form,
            "bases": odds.BASES,
            "tables": Table.objects.open_to(campaign.owner_id).values_list("name", flat=True),
            "scopes": played.scopes(campaign),
            "chosen_scope": scope,
            "report": report,
            "report_text": report and markdown.played(report),
        }
        if editor.form.is_valid():
            faults = [*comparison.faults(editor.sides[-1]), *editor.form.warnings()]
            context |= {"headlines": comparison.headlines(editor.sides), "faults": faults}
    if campaign.has_crew:
        context |= crew_odds.figures(request)
    return page(request, "gm/rules/page.html", "rules", **context)


def charts(request: CampaignRequest) -> HttpResponse:
    editor = _Editor.of(request)
    drawn = comparison.charts(editor.sides, request.campaign.rules)
    return page(request, "gm/rules/charts.html", "rules", query=editor.query, **drawn)


@require_POST
def play_by(request: CampaignRequest) -> HttpResponse:
    given = arguments(_Editor.of(request).form)
    with write(request) as game:
        actions.play_by(game, **given)
    return go(request, url(request, "rules"))


def _open(request: CampaignRequest, row: OwnRuleset) -> HttpResponse:
    return go(request, f"{url(request, 'rules')}?from=own{row.pk}")


@require_POST
def keep(request: CampaignRequest) -> HttpResponse:
    given = arguments(_Editor.of(request).form)
    with write(request) as game:
        row = actions.keep(game, **given)
    return _open(request, row)


def upload(request: CampaignRequest) -> HttpResponse:
    form, kept = RulesetFileForm(posted(request), request.FILES or None), list[OwnRuleset]()
    if submit(
        request, form, lambda game, ruleset: kept.append(actions.keep(game, ruleset, beside=True))
    ):
        return _open(request, kept[0])
    prompt = Prompt("Open a ruleset", "Open it", "The campaign plays on as it was.")
    return dialog(request, "shared/file_form.html", prompt=prompt, form=form)


def remove(request: CampaignRequest, ownruleset_id: int) -> HttpResponse:
    access.fetch(request, OwnRuleset, ownruleset_id)
    return run_action(request, actions.remove, ownruleset_id=ownruleset_id)


def as_file(request: CampaignRequest) -> HttpResponse:
    ruleset = arguments(_Editor.of(request).form)["ruleset"]
    text = json.dumps(rulesets.write(ruleset), indent=2, ensure_ascii=False)
    return download(f"{text}\n".encode(), ruleset.pool.name, ".json")


def as_markdown(request: CampaignRequest) -> HttpResponse:
    editor = _Editor.of(request)
    ruleset = arguments(editor.form)["ruleset"]
    text = markdown.ruleset(ruleset, editor.sides, request.campaign.save_names)
    return download(text.encode(), ruleset.pool.name, ".md")


def list_conditions(request: CampaignRequest) -> HttpResponse:
    """Those with effects, and then any others that someone has or that a Grind gives here."""
    campaign = request.campaign
    defined = {each.name: each.effects(campaign.save_names) for each in campaign.rules.conditions}
    known = set(map(str.casefold, defined))
    others = [each for each in common_conditions(request) if each.casefold() not in known]
    return dialog(request, "gm/rules/conditions.html", defined=defined, others=others)


def condition(request: CampaignRequest) -> HttpResponse:
    campaign, name = request.campaign, request.GET.get("name", "")[:40]
    if "forget" in request.POST:
        return run_action(request, actions.forget_condition, name=request.POST.get("name", ""))
    now = next((each for each in campaign.rules.conditions if each.name == name), Condition(name))
    form = ConditionForm(posted(request), now, campaign.save_names)
    prompt = Prompt(name or "A condition", template="gm/rules/condition_form.html")
    return form_dialog(request, prompt, form, actions.define_condition)


ROUTES: list[tuple[str, CampaignView, str]] = [
    ("rules/", show, "rules"),
    ("rules/charts/", charts, "rules-charts"),
    ("rules/play/", play_by, "play-by"),
    ("rules/save/", keep, "keep-rules"),
    ("rules/open/", upload, "open-rules"),
    ("rules/<int:ownruleset_id>/remove/", remove, "remove-rules"),
    ("rules/ruleset.json", as_file, "rules-file"),
    ("rules/ruleset.md", as_markdown, "rules-markdown"),
    ("rules/conditions/", list_conditions, "conditions"),
    ("rules/condition/", condition, "condition"),
]
