from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.addresses import link
from campaigns.forms.expedition.odds import RuleSetForm
from campaigns.presenters.expedition import comparison
from rules.engine import procedures
from rules.engine.house_rules import HouseRules


def compare(request: HttpRequest) -> HttpResponse:
    """Open to all: it is the rules' arithmetic, and knows of no campaign."""
    return render(request, "odds.html", figures(request, HouseRules()))


def figures(request: HttpRequest, rules: HouseRules, base: int = 0) -> dict[str, Any]:
    """Two rule sets side by side: those in the link, or else `rules` and a pool."""
    draft = next(each.key for each in procedures.DRAFTS if each.key != rules.draft)
    other = replace(rules, draft=draft)
    forms = [RuleSetForm(request.GET, "a", rules, base), RuleSetForm(request.GET, "b", other, base)]
    sides = [comparison.Side(form.title, form.rules, form.base_friction) for form in forms]
    return {
        "forms": forms,
        "sides": [
            (side, comparison.by_pool_size(side.rules), comparison.by_base(side.rules))
            for side in sides
        ],
        "monsters": comparison.monsters(*sides, house=forms[0].house),
        "link": link(request, reverse("odds", query=forms[0].query | forms[1].query)),
    }
