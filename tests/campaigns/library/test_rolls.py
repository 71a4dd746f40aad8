"""Rolling a table by hand or by the pool, changing the result, and using it."""

import html
import re

import pytest

from campaigns.models import Event, Foe, Item, Spoor
from rules.models import Creature, Environment, Table
from tests.campaigns.helpers import change, state
from tests.campaigns.library.helpers import co_gm, save, stored, texts
from tests.pasting import NOTE, imported, numbered, sealed


def roll(at, table):
    at.do("roll-table", table)
    return Event.objects.latest("id")


def alter(at, event, **by_label):
    form = at.get("change", event).context["form"]
    at.do("change", event, **{each.name: by_label.get(each.label, each.value()) for each in form})
    return Event.objects.latest("id")


@pytest.fixture
def loot(cast):
    stored(cast.user, "Metals", "Tin", "Gold")
    stored(cast.user, "Things", "cup", "[[Metals]]-edged knife")
    return stored(cast.user, "Loot", "[[Metals]] [[Things]]", "Nothing")


@pytest.mark.parametrize("campaign", ["stair", "haul"])
def test_change_works_on_each_roll_behind_a_result(cast, loot, campaign):
    at = getattr(cast, campaign)
    event = alter(at, roll(at, loot), **{"Table row": 1})
    event = alter(at, alter(at, event, Things=1), Metals=2)
    assert event.text == "Gold cup."
    assert event.detail == "Loot, 1d2: 1 · Metals, 1d2: 2 · Things, 1d2: 1"
    assert alter(at, event, Metals=1).text == "Tin cup."
    at.undo()
    assert "Gold cup." in at.text("tables")


def test_how_often_a_link_is_rolled_can_be_changed(cast):
    stored(cast.user, "Gems", "Opal")
    event = roll(cast.stair, stored(cast.user, "Box", "Holds [[1d6 x Gems]]"))
    for times in (1, 3):
        event = alter(cast.stair, event, **{"Rolls on Gems (1d6)": times})
        assert event.text.count("Opal") == times


def test_a_link_finds_the_gms_own_then_the_shared_and_never_another_gms(cast):
    stored(cast.rival.campaign.owner, "Secrets", "Theirs")
    stored(None, "Été", "Shared")
    table = stored(cast.user, "All", "[[ÉTÉ]] [[Secrets]]")
    assert roll(cast.stair, table).text == "Shared [Secrets]."
    assert "“Secrets”, but no table has that name" in cast.stair.text("table", table)
    stored(cast.user, "été", "Mine")
    assert roll(cast.stair, table).text == "Mine [Secrets]."


def test_a_loop_is_refused_by_hand_and_left_to_the_gm_by_the_pool(cast):
    table = stored(cast.user, "Echo", "[[Echo]]")
    cast.stair.refused("loop: Echo → Echo", "roll-table", table, htmx=True)
    Environment.objects.update(events=table)
    cast.stair.turn("4 4 2")
    (event,) = cast.stair.events()
    assert "improvise" in event.text
    assert "loop: Echo → Echo" in event.detail


def test_the_pool_follows_links_and_change_reaches_them(cast):
    stored(cast.user, "Sounds", "Bells", "Drums")
    Environment.objects.update(events=stored(cast.user, "Here", "Far off: [[Sounds]]"))
    cast.stair.turn("4 4 2")
    form = cast.stair.get("change", cast.stair.events()[0]).context["form"]
    (sounds,) = (field.name for field in form if field.label == "Sounds")
    for total, word in enumerate(("Bells", "Drums"), 1):
        change(cast.stair, **{sounds: total})
        assert cast.stair.told() == [f"Far off: {word}."]


def test_a_spoor_of_a_called_encounter_brings_its_creatures(cast):
    Environment.objects.update(encounters=stored(cast.user, "Here", "[[Cave encounters]]"))
    cast.stair.turn("5 5 2")
    (row,) = Spoor.objects.get().rows
    assert row["sign"] in cast.stair.told()[0]
    cast.stair.turn("5 5 2")
    assert Foe.objects.first().band.name == row["creatures"][0]["name"]


def test_links_follow_a_rename(cast, loot):
    metals = Table.objects.get(name="Metals")
    assert "another table’s" in save(cast.stair, metals, name="things").text
    save(cast.stair, metals, name="Ores")
    assert texts(loot)[0] == "[[Ores]] [[Things]]"


def test_reveal_never_shows_a_note_or_a_stat_line(cast):
    table = stored(cast.user, "Omens", "A crow (2 HP, STR 4, beak (d4))", note="It is the witch.")
    event = roll(cast.stair, table)
    assert "It is the witch." in cast.stair.text("expedition")
    cast.stair.do("reveal", event)
    cast.stair.do("result-encounter", event)
    seen = cast.isolde.text("journal") + cast.isolde.text("home")
    seen += cast.stair.get("recap", version="players").context["text"]
    assert "A crow." in seen
    assert not [word for word in ("witch.", "beak") if word in seen]


def test_a_result_becomes_an_item_once_and_undo_offers_it_again(cast):
    event = roll(cast.stair, stored(cast.user, "Loot", "Silver bell (40 gp)"))
    before = state(cast.stair)
    cast.stair.do("result-item", event, character_id=cast.stair.character("Tam").pk)
    assert cast.stair.item("Tam", "Silver bell").value == 40
    cast.stair.refused("given to Tam already", "result-item", event, htmx=True)
    assert cast.stair.url("result-item", event) not in cast.stair.text("expedition")
    cast.stair.undo()
    assert state(cast.stair) == before
    cast.stair.do("result-item", event)
    assert Item.objects.get(name="Silver bell", archived=False).carrier_id is None


def test_each_of_several_results_is_an_item_and_coins_are_the_number_shown(cast):
    stored(cast.user, "Coins", "1d1000 gp")
    event = roll(cast.stair, stored(cast.user, "Hoard", "[[2 x Coins]]"))
    cast.stair.do("result-item", event)
    shown = [int(word) for word in event.text.split() if word.isdigit()]
    assert (len(shown), sum(shown)) == (2, cast.stair.campaign.purse)


@pytest.mark.parametrize("has_stats", [True, False])
def test_a_result_becomes_an_encounter_of_the_number_shown(cast, has_stats):
    table = stored(cast.user, "Foes", "2d10 cave bears")
    table.rows.get().creatures.set(Creature.objects.filter(name="Cave bear" * has_stats))
    event = roll(cast.stair, table)
    cast.stair.do("result-encounter", event)
    assert Foe.objects.count() == int(event.text.split()[0])
    assert Foe.objects.first().band.has_stats == has_stats
    assert "bear" not in cast.isolde.text("home")


def test_a_result_that_was_undone_or_found_no_row_cannot_be_used(cast):
    table = stored(cast.user, "Loot", "Bell")
    event = roll(cast.stair, table)
    cast.stair.undo()
    cast.stair.refused("no longer stands", "result-item", event, htmx=True)
    table.rows.all().delete()
    cast.stair.refused("no row", "result-item", roll(cast.stair, table), htmx=True)


def test_a_co_gm_changes_a_roll_without_reading_the_tables(cast):
    stored(cast.user, "Fates", *(f"Fate{n}" for n in range(5)))
    event = roll(cast.stair, stored(cast.user, "Omens", "[[Fates]]"))
    assert co_gm(cast).text("change", event).count("Fate") == 2


def test_change_offers_every_roll_of_a_long_result_without_listing_every_row(cast):
    imported(cast.stair, numbered(600))
    event = roll(cast.stair, stored(cast.user, "Hoard", "[[99 x Long]]"))
    page = cast.stair.text("change", event)
    assert (page.count("<select"), page.count('type="number"')) == (2, 97)


def test_a_table_of_several_columns_is_rolled_once_across_or_once_for_each(cast):
    preview = cast.stair.post("import-tables", text=NOTE)
    cast.stair.do("import-tables", previewed=sealed(preview), everything="on")
    across = roll(cast.stair, Table.objects.get(name="Weather: all columns"))
    assert alter(cast.stair, across, **{"Table row": 2}).text == "Spring: Sun; Winter: Snow."

    button = re.search(r'value="([^"]+)"[^>]*>\s*Once for each column', preview.text)[1]
    again = cast.stair.post(
        "import-tables", previewed=sealed(preview), correct=html.unescape(button)
    )
    answers = html.unescape(re.search(r'name="answers" value="([^"]+)"', again.text)[1])
    cast.stair.do("import-tables", previewed=sealed(again), answers=answers, everything="on")
    each = roll(cast.stair, Table.objects.get(name="Weather: each column"))
    each = alter(cast.stair, each, **{"Weather: Spring": 2, "Weather: Winter": 1})
    assert each.text == "Spring: Sun; Winter: Sleet."
