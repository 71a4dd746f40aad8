import pytest

from campaigns.models import Timer
from tests.campaigns.town.helpers import go_to


@pytest.fixture
def table(cast):
    return cast.stair


@pytest.fixture
def torch(table):
    table.do("light", table.item("Bram", "Torches"))
    table.do("peril")
    return Timer.objects.get()


def is_dark(table):
    return table.get("expedition").context["table"].supplies.no_light


def test_no_light_is_plain_on_every_screen_with_one_tap_to_light_the_next(cast, table):
    light = table.item("Bram", "Torches")
    bram, display = table.join("Bram"), f"/display/{table.campaign.display_token}/"
    pages = table.text("expedition"), bram.text("home"), table.client.get(display).text
    assert all("No light" in page for page in pages)
    assert bram.url("light", light) in pages[1]
    assert cast.isolde.url("light", light) not in cast.isolde.text("home")
    bram.do("light", light)
    assert not is_dark(table)


def test_ruling_a_place_lit_by_day_is_dark_at_night_while_the_party_is_in_peril(table):
    go_to(table, "Forest")
    assert not is_dark(table)
    table.do("time", day=1, time="18:00")
    assert is_dark(table)
    table.do("peril")
    assert not is_dark(table)


def test_the_last_light_going_out_brings_the_dark(table, torch):
    table.do("turns", step="turn", most=6)
    assert is_dark(table)


def test_ruling_a_light_that_is_put_out_keeps_its_time(table, torch):
    table.turn()
    table.do("put-out", torch)
    table.turn(step="watch")
    assert is_dark(table)
    table.refused("Already out", "put-out", torch)
    table.do("relight", torch)
    assert (Timer.objects.get().left, is_dark(table)) == (3000, False)


def test_putting_out_is_not_taken_back_from_under_the_time_that_passed(table, torch):
    table.do("put-out", torch)
    entry = table.campaign.entries.latest("id")
    table.turn()
    table.refused("turn 1", "undo", entry)


def test_ruling_a_mishap_on_what_burns_has_its_effect_and_puts_it_out(table, torch):
    table.do("mishap", table.item("Bram", "Torches"))
    assert (table.item("Bram", "Torches").uses, is_dark(table)) == (1, True)
    table.undo()
    assert not is_dark(table)


def test_only_its_holders_player_tends_a_light(cast, table, torch):
    isolde = cast.isolde
    assert isolde.post("put-out", torch).status_code == 403
    table.do("hand-light", torch, character_id=table.character("Isolde").pk)
    isolde.do("timer", torch, minutes=25)
    isolde.do("put-out", torch)
    torch.refresh_from_db()
    assert (torch.name, torch.left, torch.paused) == ("Isolde’s Torches", 1500, True)
    assert table.item("Bram", "Torches").uses == 2


def test_a_torch_is_handed_over_apart_from_its_bundle_and_is_out_when_its_holder_dies(table, torch):
    table.do("hand-light", torch, character_id=table.character("Tam").pk)
    assert Timer.objects.get().character.name == "Tam"
    table.do("death", table.character("Tam"), heir="")
    assert is_dark(table)
