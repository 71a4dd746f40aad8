"""Whatever a form accepts, at either edge of each of its fields, the import accepts too."""

from urllib.parse import urlencode

import pytest
from django import forms

from campaigns import transfer
from campaigns.actions.expedition import expeditions
from campaigns.transfer import invariants, reading, shared, unpacking
from rules.models import Environment
from tests.campaigns.helpers import submitted
from tests.campaigns.world import World, good_values, routes, taken_back

AWKWARD = "“É🎲\\<\u2028&'%{}"
STAMP = ("key", "seen", "shown", "next")
# A player's route that the GM has too runs the same form.
ALL = dict(routes())
ROUTES = [
    (name, ids)
    for name, ids in ALL.items()
    if name.startswith("gm:") or (name.startswith("player:") and f"gm:{name[7:]}" not in ALL)
]
HANDS = 2
MUST_BE_REACHED = {"gm:house-rules", "gm:save-settings", "gm:edit-item", "gm:edit-table", "gm:days"}


def edges(field):
    """The least and the most that it says that it takes. If it names no limit, far out."""
    limits = {
        each.code: each.limit_value for each in field.validators if hasattr(each, "limit_value")
    }
    if isinstance(field, forms.IntegerField):
        return limits.get("min_value", -(10**6)), limits.get("max_value", 10**6)
    if isinstance(field, forms.BooleanField):
        return "", "on"
    if isinstance(field, forms.CharField):
        return "", (AWKWARD * 3000)[: limits.get("max_length", 30_000)]
    offered = [str(value) for value, _ in getattr(field, "choices", ())] or [""]
    return offered[0], offered[-1]


class Sender:
    def __init__(self, world, monkeypatch):
        self.world, self.table, self.fields = world, world.table, []
        # These two forms have only the fields that are sent.
        rules = self.table.get("settings").context["house_rules"]
        rows = self.table.get("edit-table", world.ids["table_id"]).context["rows"]
        self.good = submitted(rules) | submitted(rows.management_form) | submitted(rows[0])
        self.good |= good_values(world)
        clean = forms.BaseForm._clean_fields

        def spy(form):
            self.fields += [field for field in form if field.name not in STAMP]
            clean(form)

        monkeypatch.setattr(forms.BaseForm, "_clean_fields", spy)

    def post(self, name, url, data):
        self.fields, body = [], urlencode(data | self.table.form_token(), doseq=True)
        response = self.world.client_for(name).post(url, body, "application/x-www-form-urlencoded")
        return response.status_code in (302, 303)

    def as_shown(self, name, url):
        with taken_back():
            self.post(name, url, self.good)
        data = dict(self.good)
        for field in self.fields:
            shown = field.field.prepare_value(field.initial)
            data[field.html_initial_name] = "" if shown is None else shown
            if shown not in (None, ""):
                data[field.html_name] = shown
        return data

    def try_edges(self, name, url):
        """Whether any was accepted."""
        data, accepted = self.as_shown(name, url), False
        both = {each.html_name: edges(each.field) for each in self.fields if not each.is_hidden}
        for side in (0, 1) if both else ():
            with taken_back():
                if self.accepts(name, url, data, {field: both[field][side] for field in both}):
                    accepted = self.assert_it_would_import()
        return accepted

    def accepts(self, name, url, data, edge):
        """All of these values; or those that no field objects to; or either half of them."""
        if self.post(name, url, data | edge):
            return True
        objecting = {each.html_name for each in self.fields if each.errors} & edge.keys()
        pairs = [pair for pair in edge.items() if pair[0] not in objecting]
        parts = [pairs] if objecting else [pairs[::2], pairs[1::2]] * (1 < len(pairs) < 12)
        return sum(self.accepts(name, url, data, dict(part)) for part in parts if part)

    def assert_it_would_import(self):
        campaign = self.table.campaign
        document = unpacking.open_file(transfer.export(campaign, campaign.owner))
        shared.read(document.pop(shared.MEMBER))
        invariants.check(reading.read(document))
        return True


def go_home_and_start_a_score(table, operation):
    table.do("end-downtime", operation=operation)
    table.do("start-score", name="Next", operation=operation)
    table.act(expeditions.end)


@pytest.mark.slow
@pytest.mark.parametrize("hand", range(HANDS))
def test_what_each_form_accepts_can_be_exported_and_imported(cast, monkeypatch, hand):
    world = World(cast.stair)
    moor = Environment.objects.filter(pk=world.ids["environment_id"])
    moor.update(events=world.ids["table_id"], grind_order=world.ids["order_id"])
    cast.stair.act(expeditions.travel, moor.get())
    cast.stair.turn("5 5 2")
    sender = Sender(world, monkeypatch)

    def refusing(urls):
        return {name: url for name, url in urls.items() if not sender.try_edges(name, url)}

    urls = {name: world.url(name, ids) for name, ids in ROUTES[hand::HANDS]}
    left = refusing(urls)
    go_home_and_start_a_score(cast.stair, world.ids["operation_id"])
    left = refusing(left)
    assert len(urls) - len(left) > 20
    assert MUST_BE_REACHED & left.keys() == set()
