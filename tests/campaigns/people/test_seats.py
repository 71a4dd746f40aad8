"""Taking, changing, losing and getting back a seat."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import Seat
from tests.campaigns.helpers import edit_settings


@pytest.fixture
def table(cast):
    return cast.stair


def invite(table):
    return reverse("join", args=[table.campaign.invite_token])


def choose(phone, name=None):
    chosen = {"character": phone.character(name).pk} if name else {}
    assert phone.post("seat", **chosen).status_code == 302


def held():
    return [seat.character and seat.character.name for seat in Seat.objects.all()]


@pytest.mark.parametrize("name", ["Tam", "Pell", None])
def test_a_join_form_sent_twice_before_any_cookie_makes_one_seat(table, name):
    forms = {"Tam": {"character": table.character("Tam").pk}, "Pell": {"name": "Pell"}, None: {}}
    form = forms[name] | {"key": uuid4()}
    for phone in (Client(), Client()):
        assert phone.post(invite(table), form, follow=True).context["tab"]
    assert (held(), Seat.objects.get().wants) == ([name], None)
    assert table.campaign.entries.filter(by_gm=False).count() == (name == "Pell")


def test_a_join_form_sent_again_for_someone_else_only_asks(table):
    key = uuid4()
    for name in ("Tam", "Wren"):
        Client().post(invite(table), {"key": key, "character": table.character(name).pk})
    assert (held(), Seat.objects.get().wants.name) == (["Tam"], "Wren")


def test_changing_character_waits_for_the_gm(cast, table):
    choose(cast.isolde, "Tam")
    assert held() == ["Isolde"]
    assert "You have asked the GM for Tam." in cast.isolde.text("home")
    assert "Isolde’s player asks for <b>Tam</b>." in table.text("journal")
    table.do("grant", Seat.objects.get(), character_id=table.character("Tam").pk)
    assert held() == ["Tam"]
    assert "asked the GM" not in cast.isolde.text("home")


def test_watching_first_or_being_removed_is_no_way_round_the_gm(cast, table):
    phone, tam = cast.isolde, {"character": table.character("Tam").pk}
    choose(phone)
    phone.client.post(invite(table), tam)
    assert held() == [None]
    table.do("remove-seat", Seat.objects.get())
    phone.client.post(invite(table), tam)
    assert (held(), Seat.objects.get().wants.name) == ([None], "Tam")


def test_settings_can_let_players_change_freely(cast, table):
    edit_settings(table, free_seating=True)
    choose(cast.isolde, "Tam")
    assert held() == ["Tam"]


def test_the_gm_never_gives_a_character_other_than_the_one_shown(cast, table):
    choose(cast.isolde, "Wren")
    table.refused(
        "no longer asking", "grant", Seat.objects.get(), character_id=table.character("Tam").pk
    )


def test_a_phone_is_told_no_until_it_has_read_that(cast, table):
    choose(cast.isolde, "Tam")
    table.do("decline", Seat.objects.get())
    assert "The GM has not given you Tam." in cast.isolde.text("home")
    cast.isolde.do("seat", dismiss="on")
    assert "not given" not in cast.isolde.text("home")
    assert held() == ["Isolde"]


def test_the_old_phone_is_told_where_its_character_went(cast, table):
    old = cast.isolde
    table.join("Isolde")
    table.do("grant", Seat.objects.last())
    assert "The GM has moved Isolde to another phone." in old.text("sheet")


@pytest.mark.parametrize("taken", [False, True])
def test_a_removed_seat_comes_back_with_its_character_if_they_are_free(cast, table, taken):
    phone, seat = cast.isolde, Seat.objects.get()
    table.do("remove-seat", seat)
    if taken:
        table.join("Isolde")
    table.do("put-back-seat", seat)
    assert held() == ([None, "Isolde"] if taken else ["Isolde"])
    assert ("Another phone has taken Isolde" in phone.text("home")) == taken


def test_an_archived_campaign_says_so_to_everyone(cast, table):
    phone, display = cast.isolde, reverse("display", args=[table.campaign.display_token])
    table.do("archive", archived="on")
    pages = [table.text("party"), phone.text("sheet")]
    pages += [Client().get(address).text for address in (display, invite(table))]
    assert all("This campaign is archived" in page for page in pages)
    assert "hx-post" not in phone.text("sheet")


def test_each_writer_and_campaign_has_drafts_of_its_own(cast):
    tables = (cast.stair, cast.haul, cast.isolde, cast.vega)
    assert len({table.get("journal").context["scope"] for table in tables}) == len(tables)
