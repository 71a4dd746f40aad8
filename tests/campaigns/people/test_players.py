import re

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from campaigns.actions import campaigns, notes
from campaigns.actions.crew import crews
from campaigns.models import Seat
from campaigns.views import respond
from rules.models import CrewRuleset, Gear
from tests.campaigns.helpers import action, edit_settings, grind, run_score, submitted, tracks


@pytest.fixture
def table(cast):
    return cast.stair


def invite(table):
    return reverse("join", args=[table.campaign.invite_token])


def test_the_display_shows_whichever_of_the_expedition_and_the_crew_was_played_last(table):
    def shown():
        page = Client().get(reverse("display", args=[table.campaign.display_token])).text
        assert "Friction" in page
        return "Pool" in page, 'class="tracks"' in page

    table.act(campaigns.configure, crew_ruleset=CrewRuleset.objects.get())
    table.act(crews.found, "The Heron", tier=2)
    assert shown() == (False, True)
    table.turn("2 3 4")
    assert shown() == (True, False)
    run_score(table)
    table.act(notes.write, "Tea.", public=True)
    assert shown() == (False, True)


def test_a_player_taps_their_character_and_sees_the_party(cast):
    assert 'Isolde <span class="label">you</span>' in cast.isolde.text("home")


def test_a_seat_lasts_a_year_and_outlives_the_browser(cast):
    assert cast.isolde.client.cookies[settings.SESSION_COOKIE_NAME]["max-age"] >= 365 * 86_400


def test_scanning_again_goes_straight_to_the_table(cast, table):
    assert cast.isolde.client.get(invite(table)).url == cast.isolde.url("home")


def test_one_phone_sits_in_several_campaigns(cast):
    phone = cast.isolde.client
    phone.post(invite(cast.haul), {"character": cast.haul.character("Vega").pk})
    home = phone.get("/").text
    assert "The Drowned Stair" in home
    assert "The Long Haul" in home


def test_a_player_can_make_a_character_but_not_a_second_bram(table):
    assert "here already" in Client().post(invite(table), {"name": "bram"}).text
    Client().post(invite(table), {"name": "Pell"})
    assert Seat.objects.get().character == table.character("Pell")


def test_the_gm_gives_a_character_to_a_new_phone_with_one_tap(cast, table):
    old, new, isolde = cast.isolde, table.join("Isolde"), table.character("Isolde")
    assert new.post("adjust", isolde, field="guard", by=1).status_code == 403
    assert "A watcher asks for <b>Isolde</b>, who is on another phone." in table.text("expedition")
    table.do("grant", Seat.objects.get(wants=isolde))
    new.do("adjust", isolde, field="guard", by=1)
    assert old.post("adjust", isolde, field="guard", by=1).status_code == 403


def test_a_removed_seat_is_turned_away_and_its_open_page_leaves(cast, table):
    phone = cast.isolde
    table.do("remove-seat", Seat.objects.get())
    assert phone.get("home").status_code == 404
    refresh = phone.client.get(phone.url("home"), headers={"HX-Request": "true"})
    assert (refresh["HX-Redirect"], refresh.content) == (phone.url("home"), b"")


def test_replacing_the_links_stops_the_old_ones_and_keeps_the_seats(cast, table):
    phone, old = cast.isolde, table.campaign
    table.do("replace-links")
    for route, token in (("join", old.invite_token), ("display", old.display_token)):
        assert Client().get(reverse(route, args=[token])).status_code == 404
    assert phone.get("home").status_code == 200


def test_what_hit_you_stands_out(cast, table):
    grind(table, "Isolde")
    assert "is-harm yours" in cast.isolde.text("home")
    assert "yours" not in table.join("Tam").text("home")


def test_a_player_keeps_their_own_sheet_through_the_journal(cast, table):
    phone, isolde, knife = cast.isolde, table.character("Isolde"), table.item("Isolde", "Knife")
    phone.do("spend", table.item("Isolde", "Arrows"))
    phone.do("move", knife, character=isolde.pk, offset=8)
    phone.do("hand-over", knife, character_id=table.character("Tam").pk)
    phone.do("drop", table.item("Isolde", "Lantern"))
    phone.do("hand-over", table.item(None, "Lantern"), character_id=isolde.pk)
    phone.do("gear", isolde, gear=Gear.objects.get(name="Chalk").pk)
    phone.do("notes", isolde, notes="Owes Tam a knife.")
    entries = table.campaign.entries.filter(by_gm=False)
    assert [entry.author for entry in entries] == ["Isolde’s player"] * 7
    assert "Owes Tam a knife." in table.text("character", isolde)


def test_a_player_cannot_change_anothers_sheet(cast, table):
    phone, tam, spear = cast.isolde, table.character("Tam"), table.item("Tam", "Spear")
    revision, own = table.campaign.revision, table.character("Isolde").pk
    for route in ("adjust", "set-number", "damage", "edit-character", "notes", "gear", "kit"):
        assert phone.post(route, tam, field="guard", by=1, value=1).status_code == 403
    for route in ("move", "spend", "mark", "edit-item"):
        assert phone.post(route, spear, character_id=own).status_code == 403
    for route in ("hand-over", "stash", "drop", "haul"):
        phone.refused("Tam has the Spear now.", route, spear, character_id=own)
    assert phone.post("hand-over", table.item(None, "Tent"), character_id=tam.pk).status_code == 403
    assert table.campaign.revision == revision


def test_a_player_cannot_repair_their_gear_by_editing_it(cast, table):
    phone, knife = cast.isolde, table.item("Isolde", "Knife")
    table.do("mishap", knife)
    typed = submitted(phone.get("edit-item", knife).context["form"], name="Dirk")
    phone.do("edit-item", knife, **typed | {"wear": "sound", "kind": "treasure"})
    assert table.item("Isolde", "Dirk").wear == "damaged"


def test_the_gm_can_make_sheets_read_only(cast, table):
    phone = cast.isolde
    edit_settings(table, sheets_locked=True)
    phone.refused("read-only", "adjust", table.character("Isolde"), field="guard", by=1)
    posts = set(re.findall(r'hx-post="([^"]+)"', phone.text("sheet")))
    assert posts == {phone.url("save", table.character("Isolde"))}


def test_a_player_takes_their_own_downtime_action_and_nobody_elses(cast):
    run_score(cast.haul)
    for_another = action(cast.haul, "Okonkwo", faces="444")
    cast.vega.refused("Select a valid choice", "downtime", "reduce", **for_another)
    cast.vega.do("downtime", "reduce", **action(cast.haul, "Vega", "Sway", faces="44"))
    assert tracks(cast.haul) == (1, 0)


def test_a_flood_of_posts_from_one_seat_is_refused(cast, table, monkeypatch):
    monkeypatch.setattr(respond, "MAX_PLAYER_POSTS_A_MINUTE", 2)
    tap = {"field": "coins", "by": 1}
    for _ in range(2):
        cast.isolde.do("adjust", table.character("Isolde"), **tap)
    cast.isolde.refused("too many", "adjust", table.character("Isolde"), **tap)


def test_the_gm_can_hide_the_odds_from_phones(cast, table):
    assert "30% trouble" in cast.isolde.text("home")
    edit_settings(table, odds_hidden=True)
    assert "trouble" not in cast.isolde.text("home")
    assert "monsters come" not in cast.isolde.text("home")


def test_the_manifest_opens_this_table(cast):
    manifest = cast.isolde.get("manifest").json()
    assert (manifest["start_url"], manifest["display"]) == (cast.isolde.url("home"), "standalone")


def test_under_wsgi_the_stream_answers_204_so_that_the_page_polls(cast):
    assert cast.isolde.get("stream").status_code == 204


class TestInviteLink:
    def test_on_loopback_it_says_so_and_how_to_change_that(self, table):
        assert "grindstone serve --lan" in table.text("invite")

    def test_on_a_lan_it_offers_the_lan_addresses_and_not_localhost(
        self, table, settings, monkeypatch
    ):
        settings.ON_LAN = True
        monkeypatch.setattr("campaigns.addresses.lan_addresses", lambda: ["192.0.2.7", "192.0.2.8"])

        def link(**query):
            response = table.client.get(
                table.url("invite"), query, headers={"Host": "localhost:8000"}
            )
            return response.context["link"].removesuffix(invite(table))

        assert link() == link(origin="http://example.org") == "http://192.0.2.7:8000"
        assert link(origin="http://192.0.2.8:8000") == "http://192.0.2.8:8000"

    def test_when_hosted_it_is_the_public_address(self, table, settings):
        settings.PUBLIC_URL = "https://games.example.org"
        assert table.get("invite").context["link"] == f"https://games.example.org{invite(table)}"
