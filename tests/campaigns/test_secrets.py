"""A marker word in every secret reaches the GM, and never a player."""

from itertools import product

import pytest
from django.db.models import Model, QuerySet
from django.urls import reverse

from campaigns.actions import campaigns
from campaigns.actions.crew import clocks, counters, crews
from campaigns.actions.party import characters, items
from campaigns.actions.world import pages
from campaigns.models import Clock, Counter, Event, Item, Page, Site, Spoor, Timer
from campaigns.views.player.urls import ROUTES
from rules.engine.crew.action_roll import Result
from rules.models import CrewRuleset, Operation, Row
from tests.campaigns.helpers import action, operation, run_score, start_score
from tests.campaigns.world import sites, taken_back

SECRETS = (
    "XROW",
    "XSIGN",
    "XGMNOTE",
    "XNOTE",
    "XTIMER",
    "XCLOCK",
    "XFRICTION",
    "XWHY",
    "XCURSE",
    "XEFFECT",
    "XCOUNT",
    "XLUCK",
    *("XSITE", "XPLACE", "XLOOT", "XHATCH", "XLOFT", "XWORDS", "XCELLAR"),
    *("XTITLE", "XTEXT", "XTAG", "XBLOCK", "XCOMMENT", "XTAMS", "XRETRACTED"),
)


@pytest.fixture
def table(cast):
    table = cast.stair
    sites.furnish(table)
    write_pages(table)
    Row.objects.update(text="XROW", sign="XSIGN")
    effects = {each: {"kind": "dice", "amount": 1, "subject": "XEFFECT"} for each in Result}
    Operation.objects.update(effects=effects, **dict.fromkeys(Result, "XFRICTION"))
    table.act(campaigns.configure, crew_ruleset=CrewRuleset.objects.get())
    table.act(crews.found, "The Heron", tier=2, entropy=2)
    table.act(characters.edit, table.character("Isolde").pk, gm_notes="XGMNOTE", coins=1)
    for item in Item.objects.filter(character=table.character("Isolde")):
        table.act(items.edit, item.pk, gm_notes="XCURSE")
    table.act(crews.correct, "XWHY", entropy=3)
    table.do("note", text="XNOTE")
    for each in (False, True):
        table.act(counters.add, name="XCOUNT", each=each, private=True)
    table.do("member-count", table.character("Isolde"), secret_counter(), by=1)
    table.do("start-timer", name="XTIMER", amount=1, unit="turn", private="on")
    table.do("start-timer", name="XTIMER", amount=9, unit="turn", private="on")
    for reward in (1, 0):
        table.act(clocks.add, name="XCLOCK", segments=4, filled=3, reward=reward, private=True)
    table.undo()
    table.redo()
    table.do("pool", pool=5)
    table.turn("4 4 5 5 6 6")
    run_score(table)
    table.do("score-roll", "fortune", about="XLUCK", private="on")
    table.do("downtime", "project", **action(table, "Tam", clock_id=secret_clock().pk))
    return table


def write_pages(table):
    hidden = table.act(pages.add, name="Before", text="XTEXT [[Handout]]", tags="XTAG", pinned=True)
    text = "[[Before]]\n\n> [!secret]\n> XBLOCK [[XTAMS]]\n\n%% XCOMMENT %%"
    table.act(pages.reveal, table.act(pages.add, name="Handout", text=text, tags="XTAG").pk)
    table.act(pages.edit, hidden.pk, name="XTITLE")
    table.act(pages.reveal, table.act(pages.add, name="XTAMS").pk, [table.character("Tam").pk])
    table.act(pages.reveal, retracted := table.act(pages.add, name="XRETRACTED").pk)
    table.act(pages.hide, retracted)


def secret_counter():
    return Counter.objects.get(name="XCOUNT", each=True)


def secret_clock():
    return Clock.objects.filter(name="XCLOCK").first()


def everything_a_player_can_get(phone):
    """Every route of theirs, by GET and by an empty POST, as a page and as a fragment."""
    campaign, isolde = phone.campaign, phone.character("Isolde")
    ids = {
        "<int:character_id>": [isolde.pk, phone.character("Tam").pk],
        "<int:item_id>": [Item.objects.filter(character=isolde).last().pk],
        "<int:timer_id>": Timer.objects.filter(campaign=campaign).values_list("pk", flat=True),
        "<slug:kind>": ["reduce", "project", "repair", "other", "vice"],
        "<slug:pick>": [f"action-{isolde.pk}-0", "group", "fortune", "engagement", "use"],
        "<int:page_id>": Page.objects.values_list("pk", flat=True),
        "<str:picture>": ["none"],
        "<int:boon_id>": [0],
        "<int:counter_id>": [secret_counter().pk],
    }
    urls = [
        reverse("join", args=[campaign.invite_token]),
        reverse("display", args=[campaign.display_token]),
    ]
    for route, _, name in ROUTES:
        found = product(*(values for part, values in ids.items() if part in route))
        urls += [phone.url(name, *args) for args in found]
    urls += [f"{phone.url(name)}?q=X" for name in ("search", "names")]
    for headers in ({}, {"HX-Request": "true"}):
        for url in urls:
            yield phone.client.get(url, headers=headers)
            data = phone.form_token() | {"clock_id": secret_clock().pk, "name": ""}
            with taken_back():
                yield phone.client.post(url, data, headers=headers)


def assert_none_leak(phone):
    for response in everything_a_player_can_get(phone):
        seen = f"{response.headers}{response.text}"
        assert [word for word in SECRETS if word in seen] == [], response.request["PATH_INFO"]


def test_no_secret_reaches_a_player_in_downtime_or_after_it(cast, table):
    assert_none_leak(cast.isolde)
    table.do("end-downtime", operation=operation())
    assert_none_leak(cast.isolde)


def play_under_the_event(table):
    table.do("end-downtime")
    start_score(table)
    table.do("score-roll", f"action-{table.character('Isolde').pk}-0", event="on")


def test_no_secret_reaches_a_player_in_a_score_whose_event_the_gm_has_counted(cast, table):
    play_under_the_event(table)
    assert_none_leak(cast.isolde)


def test_the_gm_sees_every_secret(table):
    play_under_the_event(table)
    shown = "".join(map(table.text, ("expedition", "crew", "journal")))
    shown += "".join(table.text("page", each) for each in Page.objects.all()).upper()
    shown += table.text("character", table.character("Isolde"))
    shown += table.text("site", Site.objects.get()) + table.text("site-key", Site.objects.get())
    shown += table.text("item", table.item("Isolde", "Knife"))
    assert [word for word in SECRETS if word not in shown] == []


def test_a_players_template_gets_no_model(cast, table):
    given = [each.context for each in everything_a_player_can_get(cast.isolde) if each.context]
    contexts = [one for each in given for one in (each if isinstance(each, list) else [each])]
    values = [value for context in contexts for value in context.flatten().values()]
    assert values
    assert [value for value in values if isinstance(value, Model | QuerySet)] == []


def test_players_learn_that_a_sign_and_an_encounter_were_rolled(cast, table):
    page = cast.isolde.text("home")
    assert "The party finds a sign." in page
    assert "An encounter!" in page


def test_one_tap_reveals_an_encounter_and_undo_hides_it_again(cast, table):
    table.do("reveal", Event.objects.get(kind="encounter"))
    assert "XROW" in cast.isolde.text("home")
    table.undo()
    assert "XROW" not in cast.isolde.text("home")


def test_revealing_a_sign_does_not_reveal_what_is_waiting(cast, table):
    table.do("reveal", Event.objects.get(kind="spoor"))
    shown = cast.isolde.text("home") + cast.isolde.text("journal")
    assert "XSIGN" in shown
    assert "XROW" not in shown


def test_an_older_secret_when_revealed_is_the_news_on_every_phone(cast, table):
    table.do("reveal", Event.objects.get(kind="note"))
    assert "Revealed: XNOTE" in cast.isolde.text("home")


def test_a_revealed_friction_event_is_secret_again_in_a_new_column(cast, table):
    table.do("end-downtime", operation=operation())
    table.do("reveal-friction")
    assert "XFRICTION" in cast.isolde.text("crew")
    table.do("column", operation=operation("Social"))
    assert cast.isolde.get("crew").context["table"].crew.event == ""


def test_a_characters_notes_are_for_their_own_player(cast, table):
    isolde = table.character("Isolde")
    cast.isolde.do("notes", isolde, notes="XMINE")
    assert "XMINE" in cast.isolde.text("sheet")
    other = table.join("Tam")
    assert "XMINE" not in other.text("character", isolde) + other.text("journal")


def test_a_phones_odds_do_not_say_whether_a_spoor_is_waiting(cast, table):
    def chances(person, route):
        context = person.get(route).context
        return context["chances"] if route == "expedition" else context["table"].expedition.chances

    waiting = chances(cast.isolde, "home"), chances(table, "expedition")
    table.do("clear-spoor", Spoor.objects.get())
    assert chances(cast.isolde, "home") == waiting[0]
    assert chances(table, "expedition").monsters < waiting[1].monsters


def test_a_note_that_is_taken_back_takes_its_reveal_along(cast, table):
    note = Event.objects.get(kind="note")
    table.do("reveal", note)
    table.do("undo", note.entry)
    assert "XNOTE" not in cast.isolde.text("journal") + table.text("recap", first="")
    table.redo()
    assert "XNOTE" in cast.isolde.text("journal")
    assert table.text("recap", first="").count("XNOTE") == 1
