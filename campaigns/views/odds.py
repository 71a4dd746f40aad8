from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.addresses import link
from campaigns.forms.expedition.odds import RuleSetForm
from campaigns.presenters.expedition import comparison
from rules.engine.house_rules import HouseRules
from rules.engine.pool import Draft


def compare(request: HttpRequest) -> HttpResponse:
    """Open to all: it is the rules' arithmetic, and knows of no campaign."""
    forms = [
        RuleSetForm(request.GET, side, HouseRules(draft))
        for side, draft in zip("ab", Draft, strict=True)
    ]
    sides = [comparison.Side(form.title, form.rules, form.base_friction) for form in forms]
    address = link(request, reverse("odds", query=forms[0].query | forms[1].query))
    context = comparison.charts(sides, forms[0].rules) | {"forms": forms, "link": address}
    return render(request, "odds.html", context)
