import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.actions.people import accounts
from campaigns.models import Campaign, Invitation
from rules.engine.errors import Refusal
from tests.cast import PASSWORD, signed_in

ACCOUNT = {"username": "ada", "password": PASSWORD}


def setup_url():
    return reverse("setup", args=[accounts.setup_token()])


def sign_in(username="gm", password=PASSWORD, **more):
    return Client().post(reverse("sign-in"), {"username": username, "password": password}, **more)


def test_the_set_up_link_makes_the_first_gm_who_is_the_admin_and_finds_the_samples(db, client):
    home = client.post(setup_url(), ACCOUNT, follow=True).text
    assert User.objects.get().is_superuser
    assert "The Drowned Stair" in home
    assert "The Long Haul" in home


def test_nobody_without_the_link_can_claim_the_server(db, client):
    assert accounts.setup_token() not in client.get("/", follow=True).text
    assert client.post(reverse("setup", args=["guess"]), ACCOUNT).status_code == 404


def test_the_link_works_once(cast):
    assert Client().post(setup_url(), ACCOUNT).status_code == 404
    with pytest.raises(Refusal, match="set up already"):
        accounts.claim_server(User(username="late"))


def test_a_weak_password_is_refused_and_the_username_kept(db, client):
    page = client.post(setup_url(), ACCOUNT | {"password": "password"}).text
    assert "too common" in page
    assert 'value="ada"' in page


def test_an_invitation_makes_one_gm_who_is_no_admin(cast):
    cast.client.post(reverse("invitations"))
    link = reverse("welcome", args=[Invitation.objects.get().token])
    assert link in cast.client.get(reverse("invitations")).text
    assert "taken" in Client().post(link, ACCOUNT | {"username": "GM"}).text
    assert Client().post(link, ACCOUNT).status_code == 302
    assert not User.objects.get(username="ada").is_staff
    assert Client().get(link).status_code == 404


def test_an_invitation_expires(db, client):
    old = Invitation.objects.create(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(reverse("welcome", args=[old.token])).status_code == 404


def test_a_password_is_changed_in_the_app(cast):
    new = "another long password"
    typed = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert "is changed" in cast.client.post(reverse("account"), typed, follow=True).text
    assert (sign_in(password=new).status_code, sign_in().status_code) == (302, 200)


def test_the_admin_resets_a_password(cast):
    new, rival = "another long password", cast.rival.campaign.owner
    reset = reverse("admin:auth_user_password_change", args=[rival.pk])
    assert reset in cast.client.get(reverse("invitations")).text
    cast.client.post(reset, {"password1": new, "password2": new, "usable_password": "true"})
    assert sign_in("rival", new).status_code == 302


def test_repeated_failures_pause_that_account_at_that_address_only(cast):
    assert cast.rival
    for _ in range(5):
        sign_in(password="wrong")
    locked = sign_in()
    assert (locked.status_code, "five minutes" in locked.text) == (429, True)
    assert sign_in("rival").status_code == 302
    assert sign_in(REMOTE_ADDR="127.0.0.2").status_code == 302


def test_an_expired_sign_in_sends_the_whole_page_to_sign_in(cast):
    page = cast.stair.url("expedition")
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"}
    response = Client().post(cast.stair.url("turn"), headers=headers)
    assert (response["HX-Redirect"], response.content) == (f"/sign-in/?next={page}", b"")


def test_a_co_gm_runs_the_campaign_until_removed_but_cannot_delete_it(cast):
    table, rival = cast.stair, cast.rival
    table.refused("Nobody here is called", "add-gm", user="nobody")
    table.do("add-gm", user="Rival")
    rival.pk, user = table.pk, User.objects.get(username="rival")
    rival.turn()
    rival.refused("Only gm", "delete", name="The Drowned Stair")
    rival.refused("owns this campaign", "remove-gm", cast.user)
    table.do("remove-gm", user)
    assert rival.get("expedition").status_code == 404
    assert Campaign.objects.filter(pk=table.pk).exists()


@pytest.mark.parametrize("typed", ["Émile", "émile", " ÉMILE "])
def test_signing_in_ignores_the_case_of_the_name(db, typed):
    signed_in("Émile", is_staff=True)
    assert sign_in(typed).status_code == 302
    assert Client().post(reverse("admin:login"), ACCOUNT | {"username": typed}).status_code == 302
    assert "do not match" in sign_in(typed, PASSWORD.upper()).text


def test_two_names_that_differ_only_in_case_each_reach_their_own_account(db):
    for name in ("ada", "Ada"):
        signed_in(name)
    assert [sign_in(name).wsgi_request.user.username for name in ("ada", "Ada")] == ["ada", "Ada"]


@pytest.mark.parametrize("name", ["rival", "nobody"])
def test_failures_count_together_in_any_case_whether_or_not_the_name_is_known(cast, name):
    assert cast.rival
    for n in range(5):
        sign_in(name[:n] + name[n:].upper(), "wrong")
    assert sign_in(name).status_code == 429


def test_a_phone_is_asked_to_leave_the_name_as_it_is_typed(db, client):
    field = re.search(r'<input[^>]*name="username"[^>]*>', client.get(reverse("sign-in")).text)[0]
    assert ('autocapitalize="none"' in field, 'autocorrect="off"' in field) == (True, True)


SIGN_IN_ENDS = {
    "signing out": lambda client: client.post(reverse("sign-out")),
    "signing out of the admin": lambda client: client.post(reverse("admin:logout")),
    "another GM signing in": lambda client: client.post(
        reverse("sign-in"), ACCOUNT | {"username": "rival"}
    ),
    "a new password": lambda client: User.objects.filter(username="gm").update(password="new"),
}


@pytest.mark.parametrize("end", SIGN_IN_ENDS)
def test_a_browser_keeps_its_seats_when_its_sign_in_ends(cast, end):
    phone = cast.rival.join("Tam")
    assert phone.client.post(reverse("sign-in"), ACCOUNT | {"username": "gm"}).status_code == 302
    SIGN_IN_ENDS[end](phone.client)
    assert phone.client.get(cast.stair.url("expedition")).status_code in (302, 404)
    assert "Tam" in phone.text("sheet")
    assert "You play Tam" in phone.client.get("/").text


def tiles(client):
    found = BeautifulSoup(client.get("/").text, "html.parser").select(".tiles a")
    return {tile["href"]: tile.text for tile in found}


def test_a_co_gm_tells_two_campaigns_of_one_name_apart_by_their_owner(cast):
    theirs = cast.rival
    cast.stair.do("add-gm", user="rival")
    shown = tiles(theirs.client)
    assert "Owned by gm" in shown[cast.stair.url("home")]
    assert "Owned by" not in shown[theirs.url("home")]


def test_an_archived_campaigns_tile_says_so_to_its_gm_and_its_players(cast):
    phone = cast.isolde
    cast.stair.do("archive", archived="on")
    assert "Archived" in tiles(cast.client)[cast.stair.url("home")]
    assert "Archived" in tiles(phone.client)[phone.url("home")]
    assert "Archived" not in tiles(cast.client)[cast.haul.url("home")]
