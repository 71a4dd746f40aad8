import pytest
from django.urls import reverse

from campaigns.actions import samples
from campaigns.models import Campaign, Entry, Item
from rules.models import CrewRuleset, Ruleset
from rules.models import Table as Tables
from tests.campaigns.helpers import edit_settings, grind, run_score, set_house_rules, submitted
from tests.cast import Table, signed_in

pytestmark = pytest.mark.postgresql


@pytest.fixture
def table(cast):
    return cast.stair


def test_the_sample_is_four_equipped_characters_ready_to_play(table):
    cards = table.get("expedition").context["table"].cards
    assert [(card.name, card.sheet.filled > 5) for card in cards] == [
        (name, True) for name in ("Bram", "Isolde", "Tam", "Wren")
    ]


def test_a_new_campaign_offers_its_first_steps(cast):
    typed = {
        "name": "Both",
        "ruleset": Ruleset.objects.first().pk,
        "crew_ruleset": CrewRuleset.objects.get().pk,
    }
    assert (
        "Begin an expedition" in cast.client.post(reverse("new-campaign"), typed, follow=True).text
    )
    assert "Found a crew" in Table(cast.client, Campaign.objects.get(name="Both")).text("crew")


def test_a_campaign_needs_an_expedition_or_a_crew(cast):
    assert "needs an expedition" in cast.client.post(reverse("new-campaign"), {"name": "None"}).text


def test_renaming_can_be_undone(table):
    edit_settings(table, name="The Dry Stair")
    assert table.campaign.name == "The Dry Stair"
    table.undo()
    assert table.campaign.name == "The Drowned Stair"


def test_an_archived_campaign_is_readable_and_unchangeable_until_it_is_brought_back(table):
    table.do("archive", archived="on")
    assert "archived" in table.text("expedition")
    table.refused("archived", "turn", step="turn")
    table.do("archive")
    table.turn()


def test_deleting_for_good_removes_all_of_that_campaign_alone(cast, table):
    grind(table, "Tam")
    run_score(cast.haul)
    assert cast.isolde
    table.delete_for_good()
    assert (Campaign.objects.get().name, Item.objects.count()) == ("The Long Haul", 0)
    cast.haul.delete_for_good()
    assert not Entry.objects.exists()


def test_each_house_rule_is_explained_in_a_line(cast):
    forms = [each.get("settings").context["house_rules"] for each in (cast.stair, cast.haul)]
    assert [len(form.fields) for form in forms] == [5, 12]
    assert all(field.help_text for form in forms for field in form)


def test_a_house_rule_overrides_the_ruleset_and_the_rest_follow_it(table):
    set_house_rules(table, grind_amount=3)
    Ruleset.objects.update(grind_amount=1, miss_hits_next=True)
    assert (table.campaign.rules.grind_amount, table.campaign.rules.miss_hits_next) == (3, True)


def test_a_wrong_number_of_save_names_is_refused(table):
    typed = submitted(table.get("settings").context["form"], save_names="Body, Mind")
    table.refused("Saves: Give 3 names, not 2.", "save-settings", **typed)


class TestJournal:
    def texts(self, table, **query):
        entries = table.get("journal", **query).context["entries"]
        return [entry.events.all()[0].text for entry in entries]

    def test_it_is_paged_latest_first(self, table):
        for n in range(35):
            table.do("note", text=str(n))
        assert self.texts(table) == [str(n) for n in range(34, 4, -1)]
        older = table.get("journal").context["older"]
        assert self.texts(table, before=older)[:5] == ["4", "3", "2", "1", "0"]

    def test_it_is_filtered_by_character_and_kind(self, table):
        for name in ("Tam", "Wren"):
            table.do("mishap", table.item(name, "Rations"))
        table.do("note", text="A note")
        wren = table.character("Wren").pk
        assert self.texts(table, kind="note") == ["A note"]
        assert self.texts(table, kind="inventory", character=wren) == [
            "A use lost: Wren’s Rations, 3 → 2."
        ]

    def test_the_pool_history_has_every_standing_roll_and_is_filtered_too(self, table):
        table.turn("2 3 4")
        table.turn("1 1 3 4")
        table.turn("2 3 4")
        table.undo()
        assert [bar.dice for bar in table.get("rolls").context["bars"]] == [3, 4]
        assert [roll.turn for roll, _ in table.get("rolls", kind="respite").context["rolls"]] == [2]


def test_a_table_pasted_before_an_expedition_is_where_the_next_one_begins(table):
    table.do("end")
    crypt = Tables.objects.create(name="Crypt encounters", dice="1d6", owner=table.campaign.owner)
    table.refused("You named a new environment", "use-table", crypt, new_name="Mire")
    table.do("use-table", crypt, use="new encounters")
    place = table.get("begin").context["form"].initial["environment"]
    assert (place.name, place.encounters, place.events.name) == ("Crypt", crypt, "Dungeon events")


def test_the_sample_expedition_opens_lit_and_asking_whether_it_can_get_home(db):
    client, user = signed_in("newcomer")
    samples.create(user)
    page = Table(client, Campaign.objects.get(name="The Drowned Stair")).text("expedition")
    assert "to get home with no encounter" in page
    assert "Isolde’s Lantern" in page
    assert "No light" not in page
