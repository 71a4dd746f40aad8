"""Bringing a site in, revising it, and writing one by hand."""

import json

from campaigns.models import Event, Exit, Place, Site
from campaigns.presenters.feed import feed
from tests.campaigns.helpers import state, submitted
from tests.campaigns.sites.helpers import (
    BARROW,
    exit_between,
    go,
    group,
    offers,
    paste,
    place,
    play,
)
from tests.rules.importers.world.test_watabou import DUNGEON


def test_a_key_is_one_entry_that_stays_out_of_the_feed_and_one_undo_removes_it(cast):
    table, before = cast.stair, state(cast.stair)
    told = feed(table.campaign)
    paste(table, BARROW)
    assert (Place.objects.count(), Exit.objects.count(), feed(table.campaign)) == (6, 7, told)
    table.undo()
    assert state(table) == before
    assert "The Salt Barrow" not in table.text("world").split("Redo")[0]


def test_the_preview_saves_nothing_and_its_corrections_are_kept(cast):
    page = cast.stair.client.post(cast.stair.url("import-site"), {"text": BARROW}).text
    assert ("Rain drips" in page, Site.objects.count()) == (True, 0)
    paste(
        cast.stair,
        BARROW,
        name="Barrow",
        players2="Hush.",
        safe2="on",
        keep1=False,
        label0="east door",
    )
    assert (Site.objects.get().name, place("3").players_words, place("3").safe) == (
        "Barrow",
        "Hush.",
        True,
    )
    assert (Exit.objects.count(), exit_between("1", "2").back_label) == (6, "west door")


def test_a_key_past_the_campaigns_limit_is_refused_whole(cast):
    key = "".join(f"## {n}. Room\n" for n in range(1, 1002))
    paste(cast.stair, f"# One\n{key}")
    shown = cast.stair.client.post(cast.stair.url("import-site"), {"text": f"# Two\n{key}"}).context
    sent = submitted(shown["form"]) | {"previewed": shown["paste"].sealed}
    cast.stair.refused("2,000 places", "import-site", **sent)
    assert Site.objects.count() == 1


def test_a_revised_key_updates_the_words_and_keeps_what_play_did(table):
    table.do("find-exit", exit_between("1", "5"), place_id=place("1").pk)
    table.do("add-exit", place("1"), to=place("3").pk, steps=1)
    table.do("move-place", place("2"), x=7, y=-9)
    go(table, "2")
    play(table, "loot")
    revised = BARROW.replace("Skulls", "Bones").replace("Silver bell", "Silver bells")
    paste(table, revised.replace("east grate (shut) to 4", "well to 7") + "## 7. Well")
    ossuary = place("2")
    assert (Site.objects.count(), ossuary.players_words) == (1, "Bones fill the walls.")
    assert (ossuary.visited, ossuary.x, len(offers(table)), group().place) == (True, 7, 2, ossuary)
    assert exit_between("1", "5").found
    ways = Exit.objects.filter(origin=place("1"), archived=False)
    assert {way.target and way.target.key for way in ways} == {"2", "3", "5", "7", None}


def test_a_site_exports_as_markdown_that_reads_back_the_same(cast, table):
    table.do("add-exit", place("3"), to=0, name="Vestry", label="north door", steps=2)
    key = table.text("site-key", Site.objects.get())
    paste(cast.rival, key)
    assert cast.rival.text("site-key", Site.objects.latest("id")) == key


def test_a_place_is_added_in_mid_play_with_nothing_typed(table):
    table.do("add-exit", place("1"), **submitted(table.get("add-exit", place("1")).context["form"]))
    go(table, "7")
    assert table.told() == ["The party reaches Room 7."]
    assert len({(each.x, each.y) for each in Place.objects.all()}) == 7


def test_a_site_is_written_by_hand_and_its_keys_are_its_own(cast):
    table = cast.stair
    table.do("add-site", name="Mill", step="turn")
    site = Site.objects.get()
    table.do(
        "add-place", site, name="Loft", players_words="<b>Hay</b> ![x](http://example.org/x.png)"
    )
    table.refused("Loft has the key 1", "add-place", site, name="Yard", number="1")
    table.refused("like 7, 12a or B2", "add-place", site, name="Yard", number="the yard")
    table.do("start-at", place("1"))
    page = cast.isolde.text("home")
    assert ("&lt;b&gt;Hay" in page, "<img" in page) == (True, False)


def test_where_the_party_is_cannot_be_removed_nor_its_import_undone(table):
    table.refused("The party is there", "remove-site", Site.objects.get())
    table.refused("first undo", "undo", Event.objects.get(code="site.imported").entry)
    table.do("remove-place", place("2"))
    assert Exit.objects.filter(archived=False).count() == 5


def test_a_keys_table_of_encounters_can_be_the_sites_and_a_places_table_is_one_tap(cast):
    table, rows = cast.stair, "|---|---|\n| 1 | XONE |\n| 2 | XTWO |\n"
    paste(
        table,
        f"# Mill\n### Wandering monsters\n| d2 | Who |\n{rows}## 1. Loft\n| d2 | Hay |\n{rows}",
    )
    table.do("start-at", place("1"))
    table.do("roll", face="encounter")
    assert "Encounter: X" in table.told()[0]
    table.do("roll-in-place", place("1"), number=0)
    assert table.told()[0].startswith("X")


def test_the_map_follows_an_exit_to_a_place_that_had_none_unless_that_was_dragged(table):
    paste(table, "## A1. Hall\n## A2. Den\nExits: north door to A3\n## A3. Loft\n## A4. Pit")
    table.do("move-place", place("A4"), x=7, y=-9)
    before = state(table)
    table.do("add-exit", place("A1"), to=place("A2").pk, label="west door", steps=1)
    hall, den, loft = (place(f"A{n}") for n in (1, 2, 3))
    assert [(each.x - hall.x, each.y - hall.y) for each in (den, loft)] == [(-12, 0), (-12, -12)]
    table.undo()
    assert state(table) == before
    table.do("add-exit", place("A1"), to=place("A4").pk, label="south door", steps=1)
    assert (place("A4").x, place("A4").y) == (7, -9)


def test_a_door_that_several_exits_pass_through_is_found_or_opened_once(table):
    paste(table, json.dumps(DUNGEON))
    hall = place("3")

    def barred(**how):
        ways = Exit.objects.filter(origin__site=hall.site, **how)
        return sorted("".join(sorted(each.origin.key + each.target.key)) for each in ways)

    assert barred(secret=True, found=False) == ["12", "13", "14"]
    table.do("find-exit", exit_between("3", "1"), place_id=hall.pk)
    assert barred(secret=True, found=False) == []
    assert barred(shut=True, opened=False) == ["12", "23", "24"]
    table.do("find-exit", exit_between("3", "2"), place_id=hall.pk)
    assert barred(shut=True, opened=False) == []
