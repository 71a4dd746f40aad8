"""Every form and route answers nonsense with a message or a 404, and never with a 500."""

import re
from functools import partial

import pytest
from django.http import QueryDict

from tests.campaigns.helpers import action, state, submitted
from tests.campaigns.world import World, good_values, routes, taken_back

NONSENSE = {
    "empty": "",
    "huge number": "9" * 30,
    "too long for int()": "9" * 5000,
    "huge text": "x" * 30_000,
    "negative": "-1",
    "NUL": "a\x00b",
    "emoji": "🎲 ²",
}
WORKED = (200, 204, 302, 303, 403, 404, 405, 409)


def fields_read(monkeypatch, send):
    """The names that a view looks up in its request, which are its forms' fields."""
    names = set()
    with monkeypatch.context() as patch:
        for method in ("__getitem__", "getlist"):
            original = getattr(QueryDict, method)

            def spy(self, name, *args, original=original):
                names.add(name)
                return original(self, name, *args)

            patch.setattr(QueryDict, method, spy)
        send()
    # One of the twelve ratings, or one adventurer's row, stands for the rest.
    alike = {re.sub(r"\d+", "", name): name for name in sorted(names - {"csrfmiddlewaretoken"})}
    return alike.values()


@pytest.mark.parametrize("side", ["gm:", "player:", ""])
def test_each_field_of_each_route_takes_nonsense(cast, monkeypatch, side):
    world, tried = World(cast.stair), 0
    good = good_values(world) | cast.stair.stamp()
    for name, parameters in routes():
        if "".join(name.rpartition(":")[:2]) != side:
            continue
        url = world.url(name, parameters)

        def send(method, data, name=name, url=url):
            with taken_back():
                response = getattr(world.client_for(name), method)(url, data)
            assert response.status_code in WORKED, (name, method, data)
            return response

        shown = send("get", {}).context
        form = shown.get("form") if shown else None
        filled = (
            {key: value for key, value in submitted(form).items() if value != ""} if form else {}
        )
        for method, base in (("get", good), ("post", good | filled)):
            for field in fields_read(monkeypatch, partial(send, method, base)):
                # The stamp and an edit form's memory are the same code on every route.
                if field in ("key", "seen", "next") and name != "gm:peril":
                    continue
                if field.startswith("initial-") and name != "gm:edit-character":
                    continue
                for value in NONSENSE.values():
                    send(method, base | {field: value})
                    tried += 1
    assert tried > 100


@pytest.mark.parametrize("whose", ["another campaign's", "nobody's"])
def test_an_id_in_the_path_that_is_not_this_campaigns_is_not_found(cast, whose):
    world, theirs = World(cast.stair), World(cast.rival)
    for name, parameters in routes():
        for parameter in set(parameters) - {"token", "kind", "invitation_id"}:
            wrong = theirs.ids[parameter] if whose == "another campaign's" else 10**30
            url = world.url(name, parameters, **{parameter: wrong})
            response = world.client_for(name).post(url, good_values(world) | cast.stair.stamp())
            if response.status_code == 405:
                response = world.client_for(name).get(url)
            assert response.status_code == 404, url


def test_another_campaigns_ids_in_a_form_are_refused(cast):
    world, theirs = World(cast.stair), World(cast.rival).ids
    table, mine, before = cast.stair, world.ids, state(cast.rival)
    stranger = {"character_id": theirs["character_id"]}
    table.refused("hand-over", mine["item_id"], **stranger)
    table.refused("move", mine["item_id"], character=theirs["character_id"], offset=9)
    table.refused(
        "move", mine["item_id"], container=cast.rival.item("Tam", "Backpack").pk, offset=0
    )
    table.refused("reduce", **action(table, "Tam") | stranger)
    table.refused("downtime", "project", **action(table, "Tam", clock_id=theirs["clock_id"]))
    table.refused(
        "downtime", "repair", **action(table, "Tam", item_id=cast.rival.item("Isolde", "Knife").pk)
    )
    table.refused(
        "breather",
        step="turn",
        **{f"{mine['character_id']}-ration": cast.rival.item("Tam", "Rations").pk},
    )
    assert state(cast.rival) == before


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org/", "/admin/"])
def test_a_post_returns_only_to_a_page_of_its_own_campaign(cast, target):
    assert cast.stair.post("peril", next=target).url == cast.stair.url("home")
