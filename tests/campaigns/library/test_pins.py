import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Pin
from rules.models import Environment
from tests.campaigns.helpers import start_score
from tests.campaigns.library.helpers import co_gm, save, stored, take_back


@pytest.fixture
def weather(cast):
    return stored(cast.user, "Météo of the moor", "Sleet")


def test_a_pin_is_rolled_in_one_tap_and_is_secret(cast, weather):
    assert 'id="at-hand"' not in cast.stair.text("expedition")
    cast.stair.do("pin-table", weather)
    pin = Pin.objects.get()
    assert cast.stair.url("roll-pin", pin) in cast.stair.text("expedition")
    cast.stair.do("roll-pin", pin)
    assert "Sleet." in cast.stair.text("expedition")
    seen = cast.isolde.text("home") + cast.isolde.text("journal")
    assert "Sleet" not in seen
    assert "moor" not in seen


def test_a_pin_for_an_environment_shows_only_there(cast, weather):
    cave = Environment.objects.get(name="Cave")
    cast.stair.do("pin-table", weather, environment=cave.pk)
    button = cast.stair.url("roll-pin", Pin.objects.get())
    assert button not in cast.stair.text("expedition")
    cast.stair.do("travel", environment=cave.pk)
    assert button in cast.stair.text("expedition")
    cast.stair.do("use-table", weather, use="here events", place=cave.pk)
    assert button in cast.stair.text("expedition")


def test_a_table_is_pinned_once_and_unpinning_can_be_undone(cast, weather):
    cast.stair.do("pin-table", weather, environment=cast.stair.expedition.environment_id)
    cast.stair.do("pin-table", weather)
    cast.stair.refused("already", "pin-table", weather, htmx=True)
    pin = Pin.objects.get(archived=False)
    cast.stair.do("unpin-table", pin)
    assert cast.stair.url("roll-pin", pin) not in cast.stair.text("expedition")
    cast.stair.undo()
    assert cast.stair.url("roll-pin", pin) in cast.stair.text("expedition")


def test_a_pin_follows_its_table_through_a_rename_and_a_deletion(cast, weather):
    cast.stair.do("pin-table", weather)
    button = cast.stair.url("roll-pin", Pin.objects.get())
    assert button in cast.stair.text("expedition")
    save(cast.stair, weather, name="Skies")
    assert "Roll on </span>Skies" in cast.stair.text("expedition")
    cast.stair.do("delete-table", weather)
    assert button not in cast.stair.text("expedition")
    take_back(cast.stair)
    assert button in cast.stair.text("expedition")


def test_a_co_gm_rolls_a_pin_but_can_neither_read_nor_pin_the_table(cast, weather):
    cast.stair.do("pin-table", weather)
    other = co_gm(cast)
    other.do("roll-pin", Pin.objects.get())
    assert {other.post(route, weather).status_code for route in ("table", "pin-table")} == {404}
    assert "moor" not in other.text("find-table")
    assert cast.rival.post("roll-pin", Pin.objects.get()).status_code == 404


def test_the_search_box_finds_by_any_words_and_enter_rolls_the_best(cast, weather):
    stored(cast.user, "A meteor", "Crater")
    assert "Météo of" in cast.stair.text("find-table", q=" MOOR  meteo")
    cast.stair.do("find-table", q="meteo")
    assert cast.stair.told() == ["Sleet."]
    cast.stair.refused("No table", "find-table", q="owl", htmx=True)


def test_a_quiet_turn_asks_nothing_about_pins(cast, weather):
    cast.stair.do("pin-table", weather)
    cast.stair.text("expedition")
    with CaptureQueriesContext(connection) as queries:
        page = cast.stair.post("turn", faces="2 3 4", step="turn", htmx=True)
    assert "Météo" in page.text
    assert not [each for each in queries if "campaigns_pin" in each["sql"]]


def test_the_crew_page_has_its_pins_between_scores_and_in_one(cast, weather):
    cast.haul.do("pin-table", weather)
    cast.haul.do("roll-pin", Pin.objects.get())
    assert "Sleet." in cast.haul.text("crew")
    start_score(cast.haul)
    assert cast.haul.url("roll-pin", Pin.objects.get()) in cast.haul.text("crew")
    assert "Sleet" not in cast.vega.text("crew") + cast.vega.text("journal")
