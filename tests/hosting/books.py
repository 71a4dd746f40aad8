"""Checks a campaign's journal against its rows, as one would check the books against the till."""

import json

from django.apps import apps

from campaigns.models import Entry, State

MODELS = [model for model in apps.get_models() if issubclass(model, State)]


def stored(campaign):
    rows = (
        (model, row) for model in MODELS for row in model.objects.filter(campaign=campaign).values()
    )
    # Through JSON, as the journal's values have been.
    return {(model.__name__, row["id"]): json.loads(json.dumps(row)) for model, row in rows}


class Books:
    def __init__(self, campaign):
        self.campaign, self.opening = campaign, stored(campaign)
        self.last = campaign.entries.latest("id").pk

    @property
    def entries(self):
        return Entry.objects.filter(campaign=self.campaign, pk__gt=self.last).order_by("id")

    def assert_balanced(self):
        """Each change starts from what the one before left, and the last leaves what is stored."""
        rows = {key: dict(values) for key, values in self.opening.items()}
        names = {model.__name__ for model in MODELS}
        for entry in self.entries:
            for change in (each for each in entry.changes if each["model"] in names):
                row = rows.setdefault((change["model"], change["id"]), {"archived": True})
                assert {name: row[name] for name in change["before"]} == change["before"], entry
                row |= change["after"]
        assert rows == stored(self.campaign)
