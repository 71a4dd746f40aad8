"""Exporting and importing as a GM does it, and the version 1 file."""

import json
from pathlib import Path

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Campaign
from tests.cast import Table

V1 = Path(__file__).parent.parent / "fixtures" / "campaign-v1.json"


def version_1():
    return json.loads(V1.read_bytes())


def as_far_as(old, new):
    """Whatever of a newer file an older one has too, but for the version."""
    if isinstance(old, dict):
        return {name: as_far_as(old[name], new[name]) for name in old} | {
            name: old[name] for name in old.keys() & {"version"}
        }
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


def exported(table):
    return table.get("export").json()


def upload(client, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post(reverse("import-campaign"), {"file": SimpleUploadedFile("c.json", data)})


def imported(client, content):
    response = upload(client, content)
    assert response.status_code == 302, response.context["form"].errors
    return Table(client, Campaign.objects.latest("id"))


def row_counts():
    return {model: model.objects.count() for model in apps.get_models()}


def refusal(client, content):
    """What the GM is told. Nothing may have been written."""
    before = row_counts()
    response = upload(client, content)
    assert (response.status_code, row_counts()) == (200, before)
    return response.context["form"].errors["file"][0]


def open_every_page(table):
    campaign, phone = table.campaign, table.join()
    tabs = ("expedition", "crew", "party", "world", "rules", "journal", "settings")
    for route in (*tabs, "rolls", "recap", "rolls-csv"):
        assert table.get(route).status_code in (200, 303), route
    assert table.get("recap", expedition="", version="gm").status_code == 200
    for route in ("breather", "turns", "travel", "end-downtime"):
        assert table.get(route).status_code in (200, 409), route
    for character in campaign.characters.filter(archived=False)[:2]:
        assert table.get("character", character).status_code == 200
    for item in campaign.items.filter(archived=False)[:1]:
        assert table.get("item", item).status_code == 200
    for crew in campaign.crews.filter(archived=False):
        assert table.get("ledger", crew).status_code == 200
    for route in ("home", "crew", "journal"):
        assert phone.get(route).status_code in (200, 303), route
