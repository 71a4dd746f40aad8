"""A campaign comes through its file with nothing lost."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.apps import apps
from django.db import connection, models
from django.test.utils import CaptureQueriesContext

from campaigns import journal, transfer
from campaigns.actions import campaigns
from campaigns.actions.crew import crews
from campaigns.actions.expedition import expeditions, turns
from campaigns.actions.party import characters
from campaigns.models import Entry, Invitation, Seat
from campaigns.transfer import exporting, sections
from rules.models import CrewRuleset, Environment, GrindOrder, Row, Ruleset, Table
from tests.campaigns.exports.files import (
    V1,
    as_far_as,
    exported,
    imported,
    open_every_page,
    refusal,
    version_1,
)
from tests.campaigns.helpers import import_campaign, set_house_rules
from tests.campaigns.test_random_play import assert_sound, play
from tests.campaigns.world import World
from tests.cast import Cast


@pytest.mark.parametrize("section", sections.SECTIONS, ids=lambda section: section.name)
def test_json_has_a_shape_and_a_reference_stays_within_the_file(section):
    unshaped = {n for n, field in section.fields.items() if isinstance(field, models.JSONField)}
    assert unshaped <= section.shapes.keys()
    assert set(section.references.values()) <= {each.model for each in sections.SECTIONS}


def test_every_model_of_a_campaigns_is_exported_but_its_seats():
    every = set(apps.get_app_config("campaigns").get_models())
    assert every - {section.model for section in sections.SECTIONS} == {Seat, Invitation}


def test_the_manual_names_every_field(settings):
    manual = (settings.ASSETS_DIR / "docs" / "export-format.md").read_text()
    names = [name for each in sections.SECTIONS for name in (each.name, *each.fields)]
    assert [name for name in names if f"`{name}`" not in manual] == []


@pytest.mark.postgresql
def test_the_version_1_file_imports_and_exports_the_same(cast):
    assert all(version_1().values())
    table = imported(cast.rival.client, V1.read_bytes())
    assert as_far_as(version_1(), exported(table)) == version_1()
    open_every_page(table)


@pytest.mark.parametrize("seed", [pytest.param(0, marks=pytest.mark.postgresql), 1, 2, 3])
def test_after_any_play_export_import_export_is_equal_and_play_goes_on(cast, monkeypatch, seed):
    monkeypatch.setattr("campaigns.journal.game.RANDOM", Random(seed))
    random, table = Random(seed), cast.stair
    table.act(campaigns.configure, crew_ruleset=CrewRuleset.objects.get())
    table.act(crews.found, "The Heron", tier=1)
    for _ in range(3):
        entries = table.campaign.entries.count()
        for _ in range(30):
            play(table, random, by_gm=random.random() < 0.7)
            if random.random() < 0.15 and table.campaign.entries.count() > entries:
                table.post("undo", table.campaign.entries.latest("id"))
        assert table.campaign.entries.count() > entries
        file = table.get("export").content
        table = imported(cast.rival.client, file)
        assert table.get("export").content == file
        assert_sound(table)
    open_every_page(table)


def test_the_file_holds_no_secret_of_the_servers_and_its_ids_count_from_1(cast):
    World(cast.rival)
    campaign, file = cast.rival.campaign, cast.rival.get("export").text
    secrets = (campaign.invite_token, campaign.display_token, campaign.owner.password)
    assert not any(each in file for each in (*secrets, campaign.seats.get().token))
    for rows in json.loads(file).values():
        if isinstance(rows, list) and rows and "id" in rows[0]:
            assert [row["id"] for row in rows] == list(range(1, len(rows) + 1))


def test_undo_and_change_stop_at_an_import(cast):
    cast.stair.turn("2 2 3")
    table = imported(cast.client, exported(cast.stair))
    assert journal.next_steps(table.campaign) == (None, None)
    table.refused("cannot be undone", "undo", table.campaign.entries.latest("id"))
    assert ">Change<" in cast.stair.text("expedition")
    assert ">Change<" not in table.text("expedition")
    table.turn()
    table.undo()
    assert table.expedition.turn == 1


def test_a_breather_plan_follows_its_items(cast):
    source, plan = cast.stair, {"other": ""}
    ration, bow = source.item("Tam", "Rations"), source.item("Isolde", "Short bow")
    plan |= {"ration": ration.pk, "action": f"repair:{bow.pk}"}
    source.act(characters.plan_breather, source.character("Wren").pk, **plan)
    table = imported(cast.client, exported(source))
    ration, bow = table.item("Tam", "Rations"), table.item("Isolde", "Short bow")
    assert table.character("Wren").plan == plan | {
        "ration": ration.pk,
        "action": f"repair:{bow.pk}",
    }


def test_it_plays_by_its_own_rules_on_a_server_whose_library_differs(cast):
    World(cast.stair)
    set_house_rules(cast.stair, miss_hits_next="on")
    file, was = exported(cast.stair), cast.stair.campaign
    rules = was.rules, was.crew_rules
    Ruleset.objects.update(name="Ours", grind_amount=5, ones_never_match=True)
    CrewRuleset.objects.update(burn_per_entropy=3, major=9)
    library = list(Ruleset.objects.values()), list(CrewRuleset.objects.values())
    table = imported(cast.rival.client, file)
    assert (table.campaign.rules, table.campaign.crew_rules) == rules
    assert (list(Ruleset.objects.values()), list(CrewRuleset.objects.values())) == library
    open_every_page(table)


def test_a_server_without_the_draft_says_so(cast):
    file = exported(cast.stair)
    file["expedition_rules"]["draft"] = "fear_the_dark"
    Ruleset.objects.filter(draft="fear_the_dark").delete()
    assert "no Fear the Dark ruleset" in refusal(cast.client, file)


def owned(user):
    return [each.objects.filter(owner=user).count() for each in (Table, GrindOrder, Environment)]


def test_only_tables_that_differ_become_the_importers_own_and_only_once(cast):
    file, rival = exported(cast.stair), cast.rival.campaign.owner
    dungeon = cast.stair.expedition.environment
    assert imported(cast.rival.client, file).expedition.environment == dungeon
    assert owned(rival) == [0, 0, 0]
    Row.objects.filter(pk=dungeon.events.rows.first().pk).update(text="The admin’s own idea")
    for _ in range(2):
        table = imported(cast.rival.client, file)
        assert owned(rival) == [1, 0, 1]
        assert table.expedition.environment.encounters == dungeon.encounters
        assert exported(table) == file


def test_another_gms_identical_table_is_never_taken(cast):
    for model in (Table, GrindOrder, Environment):
        model.objects.update(owner=cast.user)
    place = imported(cast.rival.client, exported(cast.stair)).expedition.environment
    parts = (place, place.events, place.encounters, place.grind_order)
    assert {part.owner.username for part in parts} == {"rival"}


def test_two_places_that_are_alike_keep_a_spoor_each(cast):
    table, twin = cast.stair, Environment.objects.get(name="Dungeon")
    twin.pk, twin.owner = None, cast.user
    twin.save()
    table.turn("5 5 2")
    table.act(expeditions.travel, twin)
    table.turn("5 5 2")
    copy = imported(cast.rival.client, exported(table))
    assert len({spoor.environment_id for spoor in copy.campaign.spoors.all()}) == 2
    assert exported(copy) == exported(table)


def test_a_longer_history_takes_no_query_per_row(cast):
    def queries():
        with CaptureQueriesContext(connection) as made:
            import_campaign(
                transfer.export(cast.stair.campaign, cast.stair.campaign.owner), cast.user
            )
        return len(made)

    cast.stair.turn("5 5 2")
    short = queries()
    for _ in range(25):
        cast.stair.do("pool", pool=2)
        cast.stair.turn("4 4 2")
    assert queries() <= short + 2


@pytest.mark.postgresql
def test_an_export_is_one_instant_and_holds_up_no_writer(transactional_db, monkeypatch):
    table, fetch = Cast().stair, exporting.fetch
    before = transfer.export(table.campaign, table.campaign.owner)

    def take_a_turn():
        table.act(turns.next_turn, "turn")
        connection.close()

    def fetch_after_a_turn(*args, **kwargs):
        with ThreadPoolExecutor() as other:
            other.submit(take_a_turn).result()
        return fetch(*args, **kwargs)

    monkeypatch.setattr(exporting, "fetch", fetch_after_a_turn)
    assert transfer.export(table.campaign, table.campaign.owner) == before
    assert Entry.objects.filter(kind="play").count() > 10
