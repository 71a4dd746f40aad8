"""Handing a campaign over, and closing or deleting an account."""

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client
from django.urls import reverse

from campaigns.actions.people import account_closing
from campaigns.models import Campaign
from rules.engine.errors import Refusal
from rules.models import Environment
from tests.cast import PASSWORD, Table, signed_in

pytestmark = pytest.mark.postgresql


@pytest.fixture
def rival(cast):
    return cast.rival.campaign.owner


@pytest.fixture
def co_gm(cast, rival):
    """The rival, at the first GM's table."""
    cast.stair.do("add-gm", user="rival")
    return Table(cast.rival.client, cast.stair.campaign)


@pytest.fixture
def cave(co_gm, rival):
    """The rival's own, where the first GM's party now is."""
    co_gm.do("copy-environment", Environment.objects.get(name="Cave"))
    cave = Environment.objects.get(owner=rival)
    co_gm.do("travel", environment=cave.pk)
    return cave


def remove(client, user, **data):
    return client.post(reverse("remove-account", args=[user.pk]), data, follow=True).text


def everything(user, fate="delete"):
    return {f"campaign-{each.pk}": fate for each in Campaign.objects.filter(owner=user)}


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


def test_the_owner_hands_a_campaign_over_and_stays_on_as_a_co_gm(cast, co_gm, rival):
    table = cast.stair
    assert table.url("make-owner", rival) not in co_gm.text("settings")
    co_gm.refused("Only gm", "make-owner", rival)
    assert table.url("make-owner", rival) in table.text("settings")
    assert "only rival can delete" in table.text("make-owner", rival)
    for _ in range(2):
        table.do("make-owner", rival)
    table.turn()
    table.refused("Only rival", "make-owner", cast.user)
    co_gm.do("remove-gm", cast.user)
    assert (table.campaign.owner, table.get("expedition").status_code) == (rival, 404)


def test_a_closed_account_is_shut_out_and_marked_until_it_is_reopened(cast, co_gm, rival):
    phone, before = cast.rival.join("Tam"), co_gm.campaign.access_revision
    assert ">Closed<" in remove(cast.client, rival, close="on")
    assert "Account closed" in cast.stair.text("settings")
    cast.stair.refused("is closed", "make-owner", rival)
    assert co_gm.get("expedition").url.startswith("/sign-in/")
    assert co_gm.campaign.access_revision > before
    assert "Tam" in phone.text("sheet")
    reopened = cast.client.post(reverse("reopen-account", args=[rival.pk]), follow=True)
    assert ">Closed<" not in reopened.text
    typed = {"username": "rival", "password": PASSWORD}
    assert Client().post(reverse("sign-in"), typed).status_code == 302


def test_a_co_gm_takes_over_the_campaign_of_a_closed_account(cast, rival):
    cast.rival.do("add-gm", user="gm")
    table = Table(cast.client, cast.rival.campaign)
    closed = cast.rival.client.post(reverse("leave"), {"close": "on"}, follow=True)
    assert "account is closed" in closed.text
    assert table.url("make-owner", cast.user) in table.text("settings")
    table.do("make-owner", cast.user)
    assert table.campaign.owner == cast.user


def test_nothing_is_deleted_until_each_campaigns_fate_is_chosen_and_the_name_typed(cast, rival):
    stair = f"campaign-{cast.rival.pk}"
    page = remove(cast.client, rival, confirm="rival", **{stair: cast.user.pk})
    assert "Choose what becomes of this" in page
    assert f'value="{cast.user.pk}" selected' in page
    assert "That is not" in remove(cast.client, rival, confirm="gm", **everything(rival))
    assert Campaign.objects.filter(owner=rival).count() == 2

    cast.rival.turn()
    remove(cast.client, rival, confirm="Rival", **everything(rival) | {stair: cast.user.pk})
    assert (exists(rival), Campaign.objects.count()) == (False, 3)
    inherited = Table(cast.client, cast.rival.campaign)
    inherited.undo()
    assert inherited.campaign.entries.filter(author="rival").exists()


def test_a_library_that_another_campaign_uses_is_given_away_and_never_deleted(cast, cave, rival):
    chosen, before = everything(rival) | {"confirm": "rival"}, cave.value()
    assert "used in The Drowned Stair" in remove(cast.client, rival, library="delete", **chosen)
    assert Campaign.objects.filter(owner=rival, owner__is_active=True).count() == 2
    remove(cast.client, rival, library=cast.user.pk, **chosen)
    place = cast.stair.expedition.environment
    assert (exists(rival), place.owner, place.value()) == (False, cast.user, before)
    cast.stair.turn("6 6 2")


def test_a_library_that_only_their_own_campaigns_use_goes_with_them(cast, rival):
    cast.rival.do("copy-environment", Environment.objects.get(name="Cave"))
    cave = Environment.objects.get(owner=rival)
    cast.rival.do("travel", environment=cave.pk)
    cast.rival.turn("5 5 2")
    remove(cast.client, rival, library="delete", confirm="rival", **everything(rival))
    assert not exists(rival)
    assert Environment.objects.get(name="Cave").owner is None


def test_a_gm_deletes_their_own_account_by_password_and_sees_only_their_co_gms(cast, rival):
    client, leave = cast.rival.client, reverse("leave")
    stranger = signed_in("stranger")[1]
    cast.rival.do("add-gm", user="gm")
    page = client.get(leave).text
    assert (page.count("Give it to gm"), "stranger" in page) == (1, False)
    for wrong, told in (
        ({"confirm": "rival"}, "not your password"),
        ({"confirm": PASSWORD, f"campaign-{cast.rival.pk}": stranger.pk}, "valid choice"),
    ):
        assert told in client.post(leave, everything(rival) | wrong).text
    done = client.post(leave, everything(rival) | {"confirm": PASSWORD}, follow=True)
    assert ("account is deleted" in done.text, exists(rival)) == (True, False)


def test_a_campaign_made_while_the_form_was_being_sent_is_not_deleted_unasked(cast, rival):
    with pytest.raises(Refusal, match="new campaign, The Long Haul"):
        account_closing.delete(rival, {cast.rival.pk: None}, None)
    assert Campaign.objects.filter(owner=rival).count() == 2


def test_the_last_admin_stays(cast, rival):
    for data in ({"close": "on"}, everything(cast.user) | {"confirm": PASSWORD}):
        assert "only admin" in remove(cast.client, cast.user, **data)
    User.objects.update(is_staff=True, is_superuser=True)
    assert "account is closed" in remove(cast.client, cast.user, close="on")


def test_staff_who_may_only_invite_gms_cannot_remove_one(rival):
    client, clerk = signed_in("clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="add_user"))
    for route in ("remove-account", "reopen-account"):
        assert client.post(reverse(route, args=[rival.pk]), {"close": "on"}).status_code == 403
