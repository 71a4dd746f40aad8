import pytest

from campaigns import transfer
from campaigns.actions.party import characters
from campaigns.models import Event, Foe, Page
from campaigns.presenters.feed import feed
from rules.engine.world import writing
from rules.models import Creature, Table
from tests.campaigns.helpers import import_campaign, state, submitted
from tests.campaigns.pages.helpers import edit, editor, write
from tests.campaigns.sites.helpers import paste, place
from tests.cast import Table as Seat

FERRYMAN = "He rows.\n\nOdo (4 HP, 11 STR, 9 DEX, 8 WIL, oar (d6))"


def test_a_page_stays_out_of_the_feed_and_each_edit_can_be_undone(table):
    before, told = state(table), feed(table.campaign)
    page = write(table, "Ferryman", "Rows.", tags="People, #town")
    edit(table, page, text="Rows **badly**.")
    assert "<strong>badly</strong>" in table.text("page", page)
    assert (table.get("world").context["tags"], feed(table.campaign)) == (["people", "town"], told)
    table.undo()
    assert "badly<" not in table.text("page", page)
    table.undo()
    assert state(table) == before


def test_two_edits_of_a_long_page_merge(table):
    lines = [f"Line {n}" for n in range(900)]
    page = write(table, "Log", text := "\r\n".join(lines))
    first = editor(table, page)
    edit(table, page, text=text.replace("Line 500", "Mine"))
    table.do("edit-page", page, **submitted(first, text=text.replace("Line 510", "Theirs")))
    lines[500], lines[510] = "Mine", "Theirs"
    assert Page.objects.get().text == "\n".join(lines)


def test_raw_html_stays_text_and_nothing_is_fetched_from_another_host(table):
    text = "<script>x</script> ![a](http://example.org/a.png) [b](javascript:x) [[<i>|<u>]]"
    article = table.text("page", write(table, "<b>", text)).partition("<article")[2]
    assert [
        each for each in ("<script>x", "<img", '"javascript', "<i>", "<u>") if each in article
    ] == []


def test_a_link_survives_a_rename_even_one_written_before_its_page(table):
    inn = write(table, "Inn", "Ask [[ferryman]] or [[Bram|the big one]].")
    assert f"{table.url('add-page')}?name=ferryman" in table.text("page", inn)
    ferryman = write(table, "Ferryman")
    edit(table, ferryman, name="Odo")
    table.act(characters.edit, table.character("Bram").pk, name="Bramwell")
    write(table, "Ferryman")
    shown = table.text("page", inn)
    assert f'<a href="{table.url("page", ferryman)}">Odo</a>' in shown
    assert f'{table.url("character", table.character("Bramwell"))}">the big one' in shown
    assert editor(table, inn)["text"].value() == "Ask [[Odo]] or [[Bramwell|the big one]]."
    assert [each.name for each in table.get("page", ferryman).context["reading"].backlinks] == [
        "Inn"
    ]


def test_links_lead_to_the_same_pages_after_an_export(cast, table):
    ferryman = write(table, "Ferryman")
    write(table, "Inn", "[[Ferryman]] [[Reaction]]")
    edit(table, ferryman, name="Odo")
    copy = import_campaign(transfer.export(table.campaign, cast.user), cast.user)
    there = Seat(cast.client, copy)
    odo, inn = Page.objects.filter(campaign=copy)
    assert f'{there.url("page", odo)}">Odo' in there.text("page", inn)


def test_the_picker_offers_each_kind_of_thing(table):
    write(table, "Zed’s debt")
    paste(table, "## 1. Zed Hall")
    Table.objects.create(name="Zed omens", dice="1d2"), Creature.objects.create(name="Old Zed")
    table.act(characters.edit, table.character("Bram").pk, name="Zed")
    kinds = [kind for _, kind in table.get("names", q="zED").json()["names"]]
    assert kinds == ["page", "character", "place", "table", "creature"]


def test_dice_and_linked_tables_roll_in_secret_from_a_page_or_a_place(cast, table):
    omens = Table.objects.create(name="Omens", dice="1d2")
    paste(table, "## 1. Hall\nIt holds 2d6 rats. See [[Omens]].")
    table.do("start-at", place("1"))
    page = write(table, "Well", "It is 2d6 fathoms deep. [[Omens]]")
    for shown in (table.text("page", page), table.text("expedition")):
        assert 'name="expression" value="2d6">2d6</button>' in shown
        assert table.url("roll-table", omens) in shown
    table.do("roll-written", expression="2d6")
    assert Event.objects.get(code="dice").is_secret


def test_one_search_finds_pages_places_and_the_journal(table):
    write(table, "Inn", "An eel pie."), write(table, "Eel")
    paste(table, "## 1. Pool\nOne EEL.")
    table.do("note", text="The eel bit.")
    found = table.get("search-here", q="eel").context
    assert [each.name for each in (*found["pages"], *found["places"])] == ["Eel", "Inn", "1 · Pool"]
    assert "The eel bit." in [event.text for _, event in found["events"]]


def meet(table, page):
    table.do("bring-from-page", page)
    return Foe.objects.get(archived=False)


def part(table, foe, **changes):
    table.do("foe", foe, **submitted(table.get("foe", foe).context["form"], **changes))
    table.do("end-encounter", ending="evaded")


def test_a_person_keeps_their_wounds_gets_their_guard_back_after_a_night_and_stays_dead(table):
    page = write(table, "The ferryman", FERRYMAN)
    foe = meet(table, page)
    table.refused("in the encounter now", "bring-from-page", page)
    part(table, foe, guard=1, save1=7)
    foe = meet(table, page)
    assert (foe.name, foe.guard, foe.guard_max, foe.save1) == ("The ferryman", 1, 4, 7)
    part(table, foe)
    table.do("time", day=9, time="12:00")
    foe = meet(table, page)
    assert (foe.guard, foe.save1) == (4, 7)
    part(table, foe, status="dead")
    table.refused("is dead", "bring-from-page", page)
    table.do("heal-person", page)
    assert meet(table, page).save1 == 11


def test_a_stat_line_for_several_is_no_person(table):
    page = write(table, "Cellar", "3 rats (2 HP, 6 STR, bite (d4))")
    [(line, _)] = table.get("page", page).context["reading"].creatures
    table.do("bring-from-page", page, line=line)
    assert [foe.page_id for foe in Foe.objects.all()] == [None] * 3


def test_a_creature_in_a_fight_becomes_a_person_whose_stats_stay_secret(cast, table):
    table.do("bring", name="Ghoul", number="2")
    foe = Foe.objects.last()
    table.do("foe-page", foe)
    table.refused("has a page already", "foe-page", foe)
    part(table, foe, save1=3)
    page = Page.objects.get()
    again = meet(table, page)
    assert (again.name, again.save1, again.save1_max) == ("Ghoul 2", 3, foe.save1_max)
    table.do("reveal-page", page)
    assert cast.isolde.get("page", page).context["reading"].words.text == ""


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "A [b]"}, "cannot hold"),
        ({"text": "x" * 100_001}, "at most 100000"),
        ({"text": "".join(f"[[{n}]]" for n in range(1001))}, "more than 1,000 names"),
    ],
)
def test_a_refused_page_keeps_what_was_typed(table, fields, reason):
    shown = table.refused(reason, "add-page", **{"name": "Kept", "text": "Words"} | fields)
    assert fields.get("text", "Words") in shown


def test_a_campaign_holds_only_so_much_text(table, monkeypatch):
    monkeypatch.setattr(writing, "MAX_ALL_TEXT", 10)
    page = write(table, "One", "123456")
    table.refused("in all", "add-page", name="Two", text="123456")
    edit(table, page, text="1234567890")
