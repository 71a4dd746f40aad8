"""A deleted campaign is dead to all, and its owner can restore it for 30 days."""

from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from campaigns.actions.people import account_closing, gms
from campaigns.bulk import purging
from campaigns.models import Campaign, Character
from rules.models import Environment
from tests.campaigns.helpers import state

pytestmark = pytest.mark.postgresql


def doors(table, phone, campaign):
    return [
        table.get("expedition").status_code,
        phone.get("home").status_code,
        phone.client.get(reverse("display", args=[campaign.display_token])).status_code,
        table.client.get(reverse("join", args=[campaign.invite_token])).status_code,
    ]


def test_its_links_and_seats_are_dead_until_it_is_restored_whole(cast):
    table, phone, campaign = cast.stair, cast.isolde, cast.stair.campaign
    table.turn("2 2 3")
    before = state(table)
    table.do("delete")
    assert doors(table, phone, campaign) == [404] * 4
    assert campaign.name not in phone.client.get("/", follow=True).text
    assert f'Restore<span class="unseen"> {campaign.name}' in cast.client.get("/").text
    cast.client.post(reverse("restore-campaign", args=[table.pk]))
    assert (doors(table, phone, campaign), state(table)) == ([200] * 4, before)
    table.undo()


def test_a_co_gm_cannot_restore_it(cast):
    gms.add_gm(cast.stair.campaign, cast.rival.campaign.owner)
    cast.stair.do("delete")
    restore = reverse("restore-campaign", args=[cast.stair.pk])
    assert cast.rival.client.post(restore).status_code == 404


@pytest.mark.parametrize(("days", "is_kept"), [(29, True), (30, False)])
def test_it_is_kept_for_30_days(cast, days, is_kept):
    cast.stair.do("delete")
    then = timezone.now() - timedelta(days=days)
    Campaign.hidden.update(deleted_at=then, hidden_at=then)
    assert ("Restore" in cast.client.get("/").text) is is_kept
    purging.purge_abandoned()
    assert Character.objects.filter(campaign=cast.stair.pk).exists() is is_kept


def test_deleting_it_for_good_takes_its_name(cast):
    cast.stair.do("delete")
    purge = reverse("purge-campaign", args=[cast.stair.pk])
    assert "That is not" in cast.client.post(purge, {"name": "The Long Haul"}).text
    cast.client.post(purge, {"name": "the drowned stair"})
    assert not Character.objects.filter(campaign=cast.stair.pk).exists()


def test_the_environment_where_it_stands_is_kept_with_it(cast):
    place = Environment.objects.create(owner=cast.user, name="Fen")
    cast.stair.do("travel", environment=place.pk)
    cast.stair.do("delete")
    cast.haul.refused("which can still be restored", "delete-environment", place)


def test_an_accounts_history_is_purged_outside_any_transaction(cast, transactional_db, monkeypatch):
    user, purge, held = cast.rival.campaign.owner, purging.purge, []

    def watched(**which):
        held.append(connection.in_atomic_block)
        purge(**which)

    monkeypatch.setattr(purging, "purge", watched)
    account_closing.delete(user, {each.pk: None for each in user.campaigns.all()}, None)
    assert held == [False, False]
