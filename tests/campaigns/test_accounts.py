from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.actions import accounts
from campaigns.models import Campaign, Invitation
from rules.engine.errors import Refusal
from tests.cast import PASSWORD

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
    assert "Nobody here is called" in table.refused("add-gm", user="nobody")
    table.do("add-gm", user="Rival")
    rival.pk, user = table.pk, User.objects.get(username="rival")
    rival.turn()
    assert "Only gm" in rival.refused("delete", name="The Drowned Stair")
    assert "owns this campaign" in rival.refused("remove-gm", cast.user)
    table.do("remove-gm", user)
    assert rival.get("expedition").status_code == 404
    assert Campaign.objects.filter(pk=table.pk).exists()
