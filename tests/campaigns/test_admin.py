import pytest
from django.contrib import admin
from django.urls import reverse

from campaigns.actions import notes
from campaigns.models import Entry
from rules.engine.crew.action_roll import Result
from rules.models import CrewRuleset, EntropyLevel, Environment, Operation, Table
from tests.campaigns.helpers import grind, operation, run_score, submitted
from tests.campaigns.world import World

pytestmark = pytest.mark.postgresql


def page(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def shown(cast, row, **changes):
    """The change form's data, inlines too, as a browser would send it."""
    context = cast.client.get(page(row, "change", row.pk)).context
    data = submitted(context["adminform"].form, **changes)
    for inline in context["inline_admin_formsets"]:
        for form in (inline.formset.management_form, *inline.formset.forms):
            data |= submitted(form)
    return data


def save(cast, row, data):
    return cast.client.post(page(row, "change", row.pk), data)


@pytest.fixture
def events():
    return Environment.objects.get(name="Dungeon").events


def test_every_list_search_and_change_page_opens(cast):
    World(cast.stair)
    cast.stair.act(notes.end_session)
    ours = [each for each in admin.site._registry if each._meta.app_label in ("campaigns", "rules")]
    rows = {model: model._default_manager.first() for model in ours}
    assert [model.__name__ for model, row in rows.items() if row is None] == []
    for model, row in rows.items():
        assert cast.client.get(page(model, "changelist")).context["cl"].result_count
        assert cast.client.get(page(model, "changelist"), {"q": "a"}).status_code == 200
        assert cast.client.get(page(model, "change", row.pk)).status_code == 200


def test_the_next_roll_uses_a_row_edited_inline(cast, events):
    data = shown(cast, events, dice="D1 ") | {"rows-0-text": "A new draft blows"}
    assert save(cast, events, data).status_code == 302
    cast.stair.turn("4 4 2")
    assert cast.stair.told() == ["A new draft blows."]


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("dice", "9999d9999", "from 1 to 100 dice"),
        ("dice", "lots", "is not dice"),
        ("rows-0-appearing", "2d", "is not dice"),
        ("rows-0-high", "0", "down to 0"),
    ],
)
def test_bad_dice_and_rows_are_refused_at_save_with_the_reason(cast, events, field, typed, reason):
    assert reason in save(cast, events, shown(cast, events) | {field: typed}).text


def test_a_table_or_an_environment_in_use_cannot_be_deleted(cast, events):
    for row in (events, Environment.objects.get(name="Dungeon")):
        response = cast.client.post(page(row, "delete", row.pk), {"post": "yes"})
        assert "protected" in response.text
        assert type(row).objects.filter(pk=row.pk).exists()


def test_a_gms_private_tables_are_not_in_the_library(cast):
    private = Table.objects.create(name="Mine alone", dice="1d6", owner=cast.rival.campaign.owner)
    assert "Mine alone" not in cast.client.get(page(Table, "changelist")).text
    assert "Mine alone" not in cast.client.get(page(Environment, "add")).text
    assert cast.client.get(page(Table, "change", private.pk)).status_code == 302


def test_the_friction_events_table_is_a_grid_of_30_cells_and_takes_a_new_type(cast):
    assert cast.client.get(page(Operation, "changelist")).text.count("<textarea") == 30
    cast.client.post(
        page(Operation, "add"), {"name": "Salvage"} | {r.value: f"Wreck {r}" for r in Result}
    )
    run_score(cast.haul, "minor")
    cast.haul.do("end-downtime", faces="11", operation=operation("Salvage"))
    assert cast.haul.crew.roll.text == "Wreck boon"


def test_an_edit_of_the_library_shows_on_pages_that_were_drawn_before_it(cast):
    assert "All is well" not in cast.vega.text("crew") + cast.haul.text("crew")
    level, rules = EntropyLevel.objects.get(level=0), CrewRuleset.objects.get()
    save(cast, level, shown(cast, level, text="All is well"))
    assert "All is well" in cast.vega.text("crew")
    save(cast, rules, shown(cast, rules, collapse_at=9, reaches_campaigns="on") | {"_popup": "1"})
    assert cast.haul.get("crew").context["now"].tracks.collapse_at == 9


def test_an_edit_of_a_character_is_journaled_and_writes_only_what_was_changed(cast):
    tam = cast.stair.character("Tam")
    data = shown(cast, tam, name="Tamsin")
    grind(cast.stair, "Tam")
    save(cast, tam, data)
    assert (cast.stair.character("Tamsin").guard, Entry.objects.latest("id").author) == (
        4,
        "gm (admin)",
    )
    cast.stair.undo()
    assert cast.stair.character("Tam") == tam


def test_an_edit_of_a_crew_goes_into_its_ledger(cast):
    crew = cast.haul.crew
    save(cast, crew, shown(cast, crew, friction=4))
    line = crew.ledger.latest("id")
    assert (cast.haul.crew.friction, line.friction, line.cause) == (4, 4, "Corrected: by the admin")


def test_an_edit_that_the_rules_refuse_says_why_and_keeps_the_form(cast):
    rations = cast.stair.item("Tam", "Rations")
    response = save(cast, rations, shown(cast, rations, uses=0, name="Kept"))
    assert "Spend the last one" in response.text
    assert 'value="Kept"' in response.text
    assert cast.stair.item("Tam", "Rations").uses == 3


def test_rations_are_not_marked_broken_to_no_effect(cast):
    rations = cast.stair.item("Tam", "Rations")
    refused = save(cast, rations, shown(cast, rations, wear="broken"))
    assert "A consumable loses uses" in refused.text


def test_game_state_is_not_added_or_deleted_and_history_is_read_only(cast):
    item, entry = cast.stair.item("Tam", "Spear"), Entry.objects.first()
    for url in (page(item, "add"), page(item, "delete", item.pk), page(entry, "change", entry.pk)):
        assert cast.client.post(url).status_code == 403


def test_an_environment_is_not_deleted_from_under_a_waiting_spoor(cast):
    dungeon = Environment.objects.get(name="Dungeon")
    cast.stair.turn("5 5 2")
    cast.stair.do("travel", environment="")
    assert (
        "protected" in cast.client.post(page(dungeon, "delete", dungeon.pk), {"post": "yes"}).text
    )
    cast.stair.do("end")
    cast.client.post(page(dungeon, "delete", dungeon.pk), {"post": "yes"})
    assert not Environment.objects.filter(name="Dungeon").exists()
