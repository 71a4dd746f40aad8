"""A cached page is the page that a fresh reading draws, and a tap makes few queries."""

import gc
import re
import weakref
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns import journal
from campaigns.actions import campaigns
from campaigns.actions.party import timers
from campaigns.models import Campaign, Foe
from campaigns.presenters import cache, player
from campaigns.presenters.feed import feed
from campaigns.templatetags.pages import memo
from campaigns.views import respond
from tests.campaigns.crew.helpers import pick
from tests.campaigns.fights.helpers import bite, blow, bring
from tests.campaigns.helpers import start_score
from tests.cast import Table

HTMX = {"HX-Request": "true"}


def comparable(page):
    return re.sub(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "", page)


def assert_as_if_read_afresh(table, route, answer, phone):
    def phones():
        return comparable(phone.client.get(phone.url("home"), headers=HTMX).text)

    assert answer.status_code == 200
    cached = phones()
    Campaign.objects.update(changed_at=timezone.now(), **journal.all_changed())
    afresh = table.client.get(table.url(route), headers=HTMX).text
    assert comparable(answer.text) == comparable(afresh)
    assert cached == phones()


@pytest.mark.parametrize("seed", range(2))
def test_turns_and_attacks_answer_with_the_page_as_a_fresh_reading_draws_it(cast, seed):
    table, random, phone = cast.stair, Random(seed), cast.isolde
    table.do("light", table.item("Bram", "Torches"))
    bring(table, number=9, line="2 Guard, STR 9, clapper (d4)")
    table.text("expedition")
    for _ in range(25):
        foe = random.choice(Foe.objects.filter(status="up", archived=False))
        route, data = random.choice(
            [
                ("turn", {"step": "turn"}),
                ("attack", {"weapon": f"c{table.character('Bram').pk}:0", "target": f"f{foe.pk}"}),
                (
                    "attack",
                    bite(table, "Wren")
                    | {"weapon": f"b{Foe.objects.first().band_id}:clapper (d4)"},
                ),
            ]
        )
        assert_as_if_read_afresh(table, "expedition", table.post(route, htmx=True, **data), phone)


def test_action_rolls_answer_with_the_page_as_a_fresh_reading_draws_it(cast):
    table, phone = cast.haul, cast.vega
    start_score(table)
    table.do("stakes", position="desperate")
    table.text("crew")
    vega = table.character("Vega").pk
    for chosen in ("engagement", f"action-{vega}-0", f"resist-{vega}-1", f"action-{vega}-3"):
        shown = {
            each.html_name: each.value() for each in table.get("score-roll", chosen).context["form"]
        }
        data = {
            name: value for name, value in shown.items() if value is not None and value is not False
        }
        assert_as_if_read_afresh(
            table, "crew", table.post("roll-here", chosen, htmx=True, **data), phone
        )


def test_a_players_edit_just_before_the_lock_is_drawn_too(cast, monkeypatch):
    table, phone = cast.stair, cast.isolde
    table.text("expedition")

    def meanwhile(request):
        monkeypatch.undo()
        phone.do("adjust", table.character("Isolde"), field="coins", by=7)
        return respond.author(request)

    monkeypatch.setattr(respond, "author", meanwhile)
    answer = table.post("turn", htmx=True, step="turn", faces="2 3 4")
    assert "7 coins" in answer.text
    assert_as_if_read_afresh(table, "expedition", answer, phone)


def test_a_campaign_that_others_have_crowded_out_is_let_go_and_then_read_again(cast):
    table, phone = cast.stair, cast.isolde
    table.text("expedition")
    phone.text("home")
    card = weakref.ref(player.tabletop(table.campaign).cards[0])
    for n in range(cache.CAMPAIGNS_CACHED):
        other = campaigns.create(cast.user, name=f"Other {n}", ruleset=table.campaign.ruleset)
        Table(cast.client, other).text("expedition")
    gc.collect()
    assert card() is None
    answer = table.post("turn", htmx=True, step="turn", faces="2 2 4")
    assert_as_if_read_afresh(table, "expedition", answer, phone)


def test_a_key_that_was_used_is_refused_whatever_the_form_has_seen(cast):
    key = cast.stair.form_token()["key"]
    cast.stair.do("turn", step="turn", key=key)
    cast.stair.refused("already done", "turn", step="turn", key=key)


def queries(table, page, *route, **data):
    table.text(page)
    url, data = table.url(*route), table.form_token() | data
    with CaptureQueriesContext(connection) as made:
        assert table.client.post(url, data, headers=HTMX).status_code == 200
    return len(made)


def test_a_quiet_turn_an_attack_among_twelve_and_an_action_roll_make_few_queries(cast):
    table = cast.stair
    table.act(timers.start, "Ward", 9999)
    table.turn("2 3 4")
    turn = queries(table, "expedition", "turn", step="turn", faces="2 3 4 5")
    bring(table, number=12)
    table.do("fight")
    attack = queries(table, "expedition", "attack", **blow(table, "Ringer 1", typed="1"))
    start_score(cast.haul)
    roll = queries(cast.haul, "crew", "roll-here", pick(cast.haul, "Sable", "Hack"))
    assert (turn, attack, roll) == (14, 15, 19)


def test_a_result_that_was_read_before_its_tap_could_add_it_is_in_the_feed_once(cast, monkeypatch):
    """A phone can read revision N's campaign, and then the rows that N+1 has just stored."""
    table, advance = cast.stair, cache.advance
    stale = table.campaign

    def after_a_late_reading(*given):
        feed(stale)
        advance(*given)

    monkeypatch.setattr(cache, "advance", after_a_late_reading)
    answer = table.post("turn", htmx=True, step="turn", faces="2 2 3")
    assert answer.text.count("loses 2 Guard") == 1


def test_an_edited_template_is_drawn_again_while_debugging(settings, tmp_path):
    settings.DEBUG = True
    loader = {"loaders": ["django.template.loaders.filesystem.Loader"]}
    settings.TEMPLATES = [
        settings.TEMPLATES[0] | {"DIRS": [tmp_path], "APP_DIRS": False, "OPTIONS": loader}
    ]
    for text in ("before", "after"):
        (tmp_path / "part.html").write_text(text)
        assert memo("part.html") == text
