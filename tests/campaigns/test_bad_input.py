"""Every form and route answers nonsense with a message or a 404, and never with a 500."""

import re
from functools import partial
from urllib.parse import urlencode

import pytest
from django.forms import BaseForm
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
FORM = "application/x-www-form-urlencoded"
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
        # To copy the whole request is to look nothing up. The form that gets the copy has names.
        patch.setattr(QueryDict, "items", lambda self: ((k, v[-1]) for k, v in self.lists() if v))
        patch.setattr(QueryDict, "dict", lambda self: dict(self.items()))
        names |= fields_cleaned(monkeypatch, send).keys()
    # One of the twelve ratings, or one adventurer's row, stands for the rest.
    alike = {re.sub(r"\d+", "", name): name for name in sorted(names - {"csrfmiddlewaretoken"})}
    return alike.values()


def fields_cleaned(monkeypatch, send):
    """For each field of each form, whether it turns its value down before other code sees it."""
    refused, original = {}, BaseForm._clean_fields

    def spy(form):
        original(form)
        refused.update({form.add_prefix(name): name in form.errors for name in form.fields})

    with monkeypatch.context() as patch:
        patch.setattr(BaseForm, "_clean_fields", spy)
        send()
    return refused


def trials(monkeypatch, send, fields):
    """Each value for each field. Of those that a field turns down, one stands for the rest."""
    turned_down = set()
    for value in NONSENSE.values():
        # All at once, which shows which fields do, and that each can draw the value again.
        together = partial(send, dict.fromkeys(fields, value))
        cleaned = fields_cleaned(monkeypatch, together) if len(fields) > 2 else {}
        refused = {field for field in cleaned if cleaned[field]}
        yield from ({field: value} for field in fields if field not in refused & turned_down)
        turned_down |= refused


def reads_its_body(response):
    """A page of filters answers a post too, but from the query, so nothing posted reaches it."""
    return response.wsgi_request._read_started


def worth_trying(route, field):
    """The form token and an edit form's memory are the same code on every route."""
    if field in ("key", "seen", "shown", "wording", "next"):
        return route == "gm:peril"
    return route == "gm:edit-character" or not field.startswith("initial-")


def routes_of(side):
    return [each for each in routes() if "".join(each[0].rpartition(":")[:2]) == side]


# The GM's routes are dealt into four hands, so that several processes can share them.
HANDS = {f"gm {n + 1}": routes_of("gm:")[n::4] for n in range(4)}
HANDS |= {"player": routes_of("player:"), "site": routes_of("")}


@pytest.mark.slow
@pytest.mark.postgresql
@pytest.mark.parametrize("hand", HANDS)
def test_each_field_of_each_route_takes_nonsense(cast, monkeypatch, hand):
    world, tried = World(cast.stair), 0
    good = good_values(world) | cast.stair.form_token()

    def send(name, url, method, base, changes=()):
        data, client = base | dict(changes), world.client_for(name)
        with taken_back():
            if method == "get":
                response = client.get(url, data)
            else:
                response = client.post(url, urlencode(data, doseq=True), FORM)
        assert response.status_code in WORKED, (name, method, changes)
        return response

    for name, parameters in HANDS[hand]:
        ask = partial(send, name, world.url(name, parameters))
        form = (ask("get", {}).context or {}).get("form")
        shown = submitted(form) if form else {}
        filled = {key: value for key, value in shown.items() if value != ""}
        get, post = partial(ask, "get", good), partial(ask, "post", good | filled)
        for attempt in (get, post) if reads_its_body(post()) else (get,):
            fields = [
                each for each in fields_read(monkeypatch, attempt) if worth_trying(name, each)
            ]
            for changes in trials(monkeypatch, attempt, fields):
                attempt(changes)
                tried += 1
    assert tried > 50


@pytest.mark.parametrize("whose", ["another campaign's", "nobody's"])
def test_an_id_in_the_path_that_is_not_this_campaigns_is_not_found(cast, whose):
    world, theirs = World(cast.stair), World(cast.rival)
    for name, parameters in routes():
        if "campaign_id" not in parameters:
            continue
        for parameter in set(parameters) - {"kind"}:
            wrong = theirs.ids[parameter] if whose == "another campaign's" else 10**30
            url = world.url(name, parameters, **{parameter: wrong})
            response = world.client_for(name).post(
                url, good_values(world) | cast.stair.form_token()
            )
            if response.status_code == 405:
                response = world.client_for(name).get(url)
            assert response.status_code == 404, url


def forms_naming_rows_of(mine, world):
    """Posts that work in the campaign `mine`, if `world` is that too, and what is said if not."""
    table, ids, other = mine.table, world.ids, world.table
    tam, spear = table.character("Tam").pk, table.item("Tam", "Spear")
    knife = table.item("Isolde", "Knife")
    gone, invalid = "no longer there", "valid choice"
    yield gone, "hand-over", [spear], {"character_id": ids["character_id"]}
    yield gone, "move", [knife], {"character": ids["character_id"], "offset": 9}
    yield gone, "move", [spear], {"container": other.item("Tam", "Backpack").pk, "offset": 0}
    yield invalid, "reduce", [], action(table, "Tam", character_id=ids["character_id"])
    yield invalid, "downtime", ["project"], action(table, "Tam", clock_id=ids["clock_id"])
    yield (
        invalid,
        "downtime",
        ["repair"],
        action(table, "Tam", item_id=other.item("Isolde", "Knife").pk),
    )
    yield (
        "no longer to be had",
        "breather",
        [],
        {"step": "turn", f"{tam}-ration": other.item("Tam", "Rations").pk},
    )


def test_another_campaigns_ids_in_a_form_are_refused_where_ones_own_work(cast):
    mine, theirs = World(cast.stair), World(cast.rival)
    before = state(cast.rival)
    for _, route, args, data in forms_naming_rows_of(mine, mine):
        with taken_back():
            cast.stair.do(route, *args, **data)
    for reason, route, args, data in forms_naming_rows_of(mine, theirs):
        cast.stair.refused(reason, route, *args, **data)
    assert state(cast.rival) == before


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org/", "/admin/"])
def test_a_post_returns_only_to_a_page_of_its_own_campaign(cast, target):
    assert cast.stair.post("peril", next=target).url == cast.stair.url("home")
