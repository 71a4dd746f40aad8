"""Each error page says what happened and what to do."""

import select
from contextlib import closing, suppress

from django.test import Client

from campaigns.actions.expedition import turns
from campaigns.site import limits


def assert_explains(response, status, *phrases):
    assert response.status_code == status
    for phrase in (*phrases, "Go to the front page"):
        assert phrase in response.text


def test_an_unknown_host_is_told_of_lan_and_the_public_address(client):
    response = client.get("/", headers={"Host": "attic.local"})
    assert_explains(response, 400, "--lan", "GRINDSTONE_URL")


def test_a_player_who_edits_another_sheet_is_told_whose_it_is(cast):
    response = cast.isolde.post("adjust", cast.stair.character("Bram"), field="coins", by=1)
    assert_explains(response, 403, "only their own sheet")


def test_a_form_without_its_cookie_is_told_to_reload(db):
    assert_explains(Client(enforce_csrf_checks=True).post("/sign-in/"), 403, "reload the page")


def test_a_dead_link_is_told_to_ask_for_another(client, db):
    assert_explains(client.get("/join/replaced/"), 404, "fresh invite")


def test_a_crash_says_that_nothing_is_half_saved_and_shows_no_detail(cast, monkeypatch):
    monkeypatch.setattr(turns, "next_turn", lambda *args, **kwargs: 1 / 0)
    cast.client.raise_request_exception = False
    response = cast.stair.post("turn", step="turn")
    assert_explains(response, 500, "whole or not at all")
    assert "division" not in response.text


def test_a_request_that_is_turned_away_is_one_line_in_the_log(server, gm):
    before = server.log
    assert gm.browser.get("/", {"Host": "attic.local"}).status == 400
    (line,) = server.log.removeprefix(before).splitlines()
    assert "attic.local" in line


def test_a_body_far_past_every_limit_is_refused_before_it_is_all_sent(gm):
    declared = gm.browser.send("/", b"", {"Content-Length": str(10**10)})
    assert (declared.status, "150 MB" in declared.text) == (413, True)

    chunk, sent = b"x" * 2**20, 0
    with closing(gm.browser.connect()) as connection:
        connection.request("POST", "/", headers={"Transfer-Encoding": "chunked"})
        with suppress(ConnectionError):
            while not select.select([connection.sock], [], [], 0)[0]:
                assert sent < 64 * limits.MB
                connection.send(b"%x\r\n%b\r\n" % (len(chunk), chunk))
                sent += len(chunk)
        assert connection.getresponse().status == 413
    assert sent >= limits.SMALL
    assert gm.look().status == 200
