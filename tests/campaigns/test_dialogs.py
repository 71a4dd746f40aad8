"""Every dialog survives a refusal and a second person, and applies only what it showed."""

from bs4 import BeautifulSoup

from campaigns.actions.crew import clocks
from campaigns.models import Clock, Entry
from tests.campaigns.helpers import action, run_score, submitted
from tests.campaigns.world import World, good_values, routes, taken_back
from tests.cast import message

HTMX = {"HX-Request": "true"}


def hidden(response):
    inputs = BeautifulSoup(response.text, "html.parser").select("form [type=hidden]")
    token = ("key", "seen", "shown", "wording")
    return {each["name"]: each["value"] for each in inputs if each["name"] in token}


def dialogs(world):
    for name, parameters in routes():
        if name.startswith(("gm:", "player:")):
            client, url = world.client_for(name), world.url(name, parameters)
            shown = client.get(url, headers=HTMX)
            if shown.get("HX-Retarget") == "#dialog" and shown.context.get("form"):
                yield name, client, url, shown


def test_each_dialog_that_works_also_does_after_a_refusal_and_someone_elses_change(cast):
    world, tried = World(cast.stair), set()
    tam, good = cast.stair.join("Tam"), good_values(world)
    for name, client, url, shown in dialogs(world):
        form = shown.context["form"]
        sent = good | {key: value for key, value in submitted(form).items() if value != ""}
        with taken_back():
            if client.post(url, sent | hidden(shown), headers=HTMX).status_code != 303:
                continue
        with taken_back():
            nonsense = dict.fromkeys(form.fields, "a\x00")
            refused = client.post(url, sent | nonsense | hidden(shown), headers=HTMX)
            if refused.status_code == 303:
                continue
            assert refused.status_code == 200, name
            assert ("data-revision" in refused.text) == ("data-revision" in shown.text), name
            tam.do("notes", tam.character("Tam"), notes="Meanwhile")
            again = client.post(url, sent | hidden(shown), headers=HTMX)
            assert again.status_code == 303, (name, message(again))
            tried.add(name)
    assert len(tried) > 30
    assert {"gm:end-downtime", "player:downtime", "gm:days"} & tried


def test_no_choice_is_a_row_of_dashes(cast):
    world = World(cast.stair)
    for name, parameters in routes():
        if not name.endswith("stream"):
            page = world.client_for(name).get(world.url(name, parameters))
            assert page.streaming or b"---------" not in page.content, name


def opened(phone, kind, **fields):
    shown = phone.client.get(phone.url("downtime", kind), headers=HTMX)
    return lambda: phone.post("downtime", kind, htmx=True, **fields, **hidden(shown))


def test_two_players_confirm_unrelated_downtime_actions_at_once(cast):
    run_score(cast.haul)
    phones = {"Vega": cast.vega, "Sable": cast.haul.join("Sable")}
    confirms = [opened(phones[name], "reduce", **action(cast.haul, name)) for name in phones]
    assert [confirm().status_code for confirm in confirms] == [303, 303]
    assert Entry.objects.filter(by_gm=False).count() == 2


def test_a_dialog_is_refused_when_what_it_showed_has_changed(cast):
    run_score(cast.haul)
    refit = Clock.objects.get(name="Refit the reactor")
    confirm = opened(cast.vega, "project", **action(cast.haul, "Vega", clock_id=refit.pk))
    cast.haul.act(clocks.tick, refit.pk, 1)
    assert "Look again" in message(confirm())
    assert not Entry.objects.filter(by_gm=False)
