"""A compiled query gives what the ORM gives."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign, Character, Item, Timer
from rules.compiled import compiled, update

pytestmark = pytest.mark.postgresql


@compiled
def campaigns(pk, gm_id):
    return Campaign.objects.in_play().filter(gms=gm_id, pk=pk)


@compiled
def names(model, campaign_id):
    return model.objects.filter(campaign=campaign_id).values_list("name", "archived")


@compiled
def named(name):
    return Character.objects.filter(name=name)


def columns(row):
    return {each.attname: getattr(row, each.attname) for each in row._meta.concrete_fields}


def test_rows_come_whole_with_those_that_they_join(cast, django_assert_num_queries):
    expected = Campaign.objects.get(pk=cast.stair.pk)
    with django_assert_num_queries(1):
        [found] = campaigns(cast.stair.pk, cast.user.pk)
        joined = found.ruleset, found.expedition, found.expedition.environment
        assert found.crew_ruleset is found.expedition.encounter is None
    assert columns(found) == columns(expected)
    wanted = expected.ruleset, expected.expedition, expected.expedition.environment
    assert list(map(columns, joined)) == list(map(columns, wanted))


def test_each_call_asks_with_its_own_arguments(cast):
    rival = cast.rival.campaign
    assert campaigns(rival.pk, rival.owner_id) == [rival]
    assert campaigns(rival.pk, cast.user.pk) == []
    assert campaigns(cast.haul.pk, cast.user.pk) == [cast.haul.campaign]
    for model in (Character, Item, Timer):
        for table in (cast.stair, cast.haul):
            assert names(model, table.pk) == list(names.__wrapped__(model, table.pk))


def test_djangos_log_shows_a_query_each_time(cast, django_assert_num_queries):
    with django_assert_num_queries(2) as asked:
        named("Bram")
        named("Bram")
    assert all("campaigns_character" in each["sql"] for each in asked)


def test_no_row_is_kept(cast):
    [first] = named("Bram")
    first.guard = 99
    Character.objects.filter(pk=first.pk).update(coins=77)
    [second] = named("Bram")
    assert (second.guard, second.coins) == (cast.stair.character("Bram").guard, 77)


@pytest.mark.parametrize("name", ["%s", "Bram' OR '1'='1", "%", ""])
def test_text_stays_text(cast, name):
    assert named(name) == []


@pytest.mark.parametrize("pk", [None, 0, 2**63 - 1, 2**63, -(10**40)])
def test_an_id_that_no_row_can_have_finds_none(cast, pk):
    assert campaigns(pk, cast.user.pk) == []


def test_another_thread_asks_on_its_own_connection(cast):
    def elsewhere():
        try:
            return named("Bram")
        finally:
            connection.close()

    assert named("Bram")
    # The cast is in this test's transaction, which no other connection sees.
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(elsewhere).result() == []


def test_an_update_stores_each_kind_of_value_in_its_own_row_alone(cast):
    was, other = cast.stair.campaign, columns(cast.haul.campaign)
    values = {
        "name": "100% '%s' \\",
        "save_names": ["É", '"', "%s"],
        "house_rules": {},
        "sheets_locked": True,
        "expedition_id": None,
        "changed_at": timezone.now(),
    }
    assert not update(was, values, revision=was.revision + 1)
    assert columns(cast.stair.campaign) == columns(was)
    assert update(was, values, revision=was.revision)
    assert columns(cast.stair.campaign) == columns(was) | values
    assert columns(cast.haul.campaign) == other


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL keeps plans")
def test_plans_are_kept_for_compiled_queries_but_not_for_the_latest_few_rows(cast):
    @compiled
    def coins(name):
        return Character.objects.filter(name=name).values_list("coins")

    @compiled
    def latest(campaign_id):
        return Timer.objects.filter(campaign=campaign_id).order_by("-id")[:3]

    def prepared():
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            return {statement for [statement] in cursor}

    before = prepared()
    coins("Bram")
    latest(cast.stair.pk)
    list(Item.objects.filter(name="Spear"))
    [statement] = prepared() - before
    assert '"campaigns_character"."name" = ($1)' in statement
