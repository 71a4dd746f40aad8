"""Between evenings: sessions, pinned notes and search."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.actions.party import characters, items
from campaigns.models import Event, Page

pytestmark = pytest.mark.postgresql


@pytest.fixture
def table(cast):
    return cast.stair


def opens_on(table):
    return table.get("home")["Location"]


def test_ending_a_session_gives_its_recap_and_the_campaign_opens_on_last_time(cast, table):
    table.do("light", table.item("Bram", "Torches"))
    table.turn("5 5 2")
    for note in ({"text": "The comb is cursed."}, {"text": "Owe the ferryman.", "public": "on"}):
        table.do("note", **note)
        table.do("pin", Event.objects.filter(kind="note").latest("id"))
    assert opens_on(table) == table.url("expedition")
    recap = table.client.get(table.post("end-session")["Location"]).text
    assert ("Session 1" in recap, "ferryman" in recap, "is cursed" in recap) == (True, True, False)

    assert opens_on(table) == table.url("last-time")
    page, phone = table.text("last-time"), cast.isolde.text("home")
    for told in ("Last time", "Day 1, 08:10", "Dungeon", "Bram’s Torches", "ferryman"):
        assert (told in page, told in phone) == (True, True), told
    for secret in ("is cursed", "Waiting in"):
        assert (secret in page, secret in phone) == (True, False), secret
    table.turn("2 3 4")
    assert opens_on(table) == table.url("expedition")


def test_a_campaign_that_was_just_left_opens_on_last_time_too(table):
    table.campaign.entries.update(at=timezone.now() - timedelta(days=7))
    table.join("Tam").do("adjust", table.character("Tam"), field="coins", by=1)
    assert opens_on(table) == table.url("last-time")


def test_a_session_is_not_ended_twice_and_its_end_can_be_taken_back(table):
    table.do("end-session")
    table.refused("Nothing has happened", "end-session")
    table.undo()
    assert opens_on(table) == table.url("expedition")
    assert "Session 1" not in table.get("journal").context["form"]["session"].as_widget()


def test_the_journal_and_recaps_go_by_session(table):
    for text in ("An eel.", "A bell."):
        table.do("note", text=text, public="on")
        table.do("end-session")
    for page in (table.text("journal", session=2), table.text("recap", expedition="s2")):
        assert ("An eel." in page, "A bell." in page) == (False, True)


def found(table, words):
    context = table.get("search", q=words).context
    named = [each.name for each in (*context["characters"], *context["items"])]
    return named + [event.text for _, event in context["events"]]


def test_a_players_search_finds_only_what_they_may_see(cast, table):
    table.do("note", text="A secret eel.")
    table.do("note", text="A public eel.", public="on")
    table.act(items.edit, table.item("Tam", "Jade comb").pk, gm_notes="eel curse")
    table.act(items.edit, table.item("Bram", "Shield").pk, notes="painted with an eel")
    table.act(characters.edit, table.character("Isolde").pk, notes="I fear eels")
    table.act(characters.edit, table.character("Wren").pk, gm_notes="is an eel")
    table.act(characters.edit, table.character("Tam").pk, notes="I sold the eel")
    cast.rival.do("note", text="Another table’s eel.", public="on")
    assert found(cast.isolde, "EEL") == ["Isolde", "Shield", "A public eel."]
    assert found(table, "eel") == [
        *("Isolde", "Tam", "Wren", "Shield", "Jade comb"),
        *("A public eel.", "A secret eel."),
    ]


def test_a_players_search_does_not_tell_what_an_unrevealed_encounter_is(cast, table):
    table.turn("6 6 2")
    event = next(each for each in table.events() if each.kind == "encounter")
    words = " ".join(event.text.split()[1:6])
    assert (found(table, words), found(cast.isolde, words)) == ([event.text], [])
    table.do("reveal", event)
    assert event.text in found(cast.isolde, words)


@pytest.mark.parametrize("words", ["ferryman's OAR", "oar ferryman’s", "ÉCLUSE", "100%"])
def test_search_minds_neither_case_nor_order_nor_the_kind_of_apostrophe(table, words):
    table.do("note", text="The ferryman’s oar is at the écluse, 100% sure.")
    table.do("note", text="An oar of 1000 coins.")
    assert len(found(table, words)) == 1


def test_search_leaves_out_what_was_taken_back(table):
    table.do("note", text="An eel.")
    table.undo()
    assert found(table, "eel") == []


def test_a_note_that_is_pinned_becomes_a_page_once(table):
    table.do("note", text="An [eel].\nIt bites.")
    table.do("pin", note := Event.objects.get(kind="note"))
    page = Page.objects.get()
    assert (page.name, page.pinned, page.audience) == ("An (eel).", True, "gms")
    table.refused("only once", "pin", note)
