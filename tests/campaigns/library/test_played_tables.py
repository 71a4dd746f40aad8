"""A campaign rolls the same tables wherever it goes, and whatever comes into its GM's library."""

from random import Random

import pytest

from campaigns import transfer
from campaigns.actions import campaigns
from campaigns.actions.party import succession
from campaigns.actions.people import account_closing, gms
from campaigns.models import Band, Pin
from campaigns.models.played_tables import STOCK
from rules.models import Environment, Row
from rules.models import Table as StoredTable
from tests.campaigns.fights.helpers import bring
from tests.campaigns.helpers import edit_settings, import_campaign
from tests.campaigns.world import taken_back
from tests.cast import Table, signed_in

pytestmark = pytest.mark.postgresql


def table_of(owner, name, text):
    table = StoredTable.objects.create(owner=owner, name=name, dice="d1")
    Row.objects.create(table=table, low=1, high=1, text=text)
    return table


def furnish(table, mark):
    """Its own table for every sort of roll. The events call one own table and one shared."""
    owner = table.campaign.owner
    texts = {"saves_table": f"{len(mark)}d1", "guard_table": f"{len(mark)}d1"}
    own = {
        field: table_of(owner, name, texts.get(field, f"{mark} {name}"))
        for field, (_, name) in STOCK.items()
    }
    table.act(campaigns.configure, **own)
    table_of(owner, "Gems", f"{mark} gem")
    events = table_of(owner, "Events", f"{mark} event: [[Gems]], [[Weather]]")
    place = Environment.objects.create(owner=owner, name="Fen", events=events)
    table.do("travel", environment=place.pk)
    table.do("pin-table", table_of(owner, "Omens", f"{mark} omen: [[Gems]]"))


@pytest.fixture
def rolls(monkeypatch):
    def roll_everything(table):
        monkeypatch.setattr("campaigns.journal.game.RANDOM", Random(1))
        with taken_back():
            table.do("roll", face="environment")
            told = table.told()
            table.do("roll-pin", Pin.objects.get(campaign=table.pk, archived=False))
            told += table.told()
            hero = table.act(succession.roll)
            told += table.told()
            bring(table)
            return [*told, hero.save1, hero.guard, Band.objects.latest("id").reaction]

    return roll_everything


@pytest.fixture
def both(cast):
    """Two GMs whose tables have the same names. Only the rival has a Weather of their own."""
    table_of(None, "Weather", "stock weather")
    furnish(cast.stair, "ours")
    furnish(cast.rival, "theirs")
    table_of(cast.rival.campaign.owner, "Weather", "their weather")
    return cast.stair, cast.rival


def test_each_roll_is_from_the_campaigns_own_tables(both, rolls):
    told = " ".join(map(str, rolls(both[0])))
    for part in (
        "event: ours gem, stock weather",
        "omen",
        "Character names",
        "weapons",
        "Reaction",
    ):
        assert part in told
    assert "their" not in told


def test_an_import_rolls_as_its_original_and_changes_no_other_campaign(cast, both, rolls):
    ours, theirs = both
    before = rolls(ours), rolls(theirs)
    copy = import_campaign(transfer.export(ours.campaign, cast.user), theirs.campaign.owner)
    assert (rolls(Table(theirs.client, copy)), rolls(theirs)) == before


def test_an_imported_table_that_nothing_calls_catches_no_link(cast, both, rolls):
    ours, theirs = both
    before = rolls(ours)
    client, third = signed_in("third")
    other = Table(client, campaigns.create(third, name="Other", ruleset=theirs.campaign.ruleset))
    other.do("pin-table", table_of(third, "Weather", "a third weather"))
    import_campaign(transfer.export(other.campaign, third), cast.user)
    assert rolls(ours) == before


def test_a_handover_takes_the_tables_along(cast, both, rolls):
    ours, theirs = both
    heir, before = theirs.campaign.owner, (rolls(ours), rolls(theirs))
    gms.make_owner(ours.campaign, heir)
    gms.remove_gm(ours.campaign, cast.user)
    Row.objects.filter(table__owner=cast.user).update(text="edited since")
    ours = Table(theirs.client, ours.campaign)
    assert (rolls(ours), rolls(theirs)) == before
    assert ours.get("edit-environment", ours.expedition.environment).status_code == 200
    assert b"ours event" in transfer.export(ours.campaign, heir)


@pytest.mark.parametrize("leaver", [0, 1])
def test_an_inherited_library_changes_no_campaigns_rolls(cast, both, rolls, leaver):
    signed_in("admin", is_staff=True, is_superuser=True)
    leaving, staying = both[leaver], both[1 - leaver]
    user, heir, before = leaving.campaign.owner, staying.campaign.owner, list(map(rolls, both))
    account_closing.delete(user, {each.pk: heir for each in user.campaigns.all()}, heir)
    assert [rolls(Table(staying.client, each.campaign)) for each in both] == before


def test_a_new_table_of_a_stock_name_is_offered_and_not_taken_up_unasked(cast):
    table, own = cast.stair, table_of(cast.user, "reaction", "Smitten")
    assert "Smitten" not in bring(table).reaction
    assert "Play by this one" in table.text("table", own)
    table.do("played-tables", reaction_table=own.pk)
    assert bring(table, "Eel").reaction == "1: Smitten"
    table.refused("The Drowned Stair plays by reaction", "delete-table", own)
    edit_settings(table, name="Renamed")
    assert campaigns.create(cast.user, name="Next").reaction_table == table.campaign.reaction_table


def test_another_gms_table_cannot_be_played_by(cast):
    theirs = table_of(cast.rival.campaign.owner, "Reaction", "Smitten")
    cast.stair.refused("valid choice", "played-tables", reaction_table=theirs.pk)


def test_a_table_that_others_call_names_them_and_stays(cast):
    gems = table_of(cast.user, "Gems", "A ruby")
    table_of(cast.user, "Hoard", "[[gems]]")
    cast.stair.refused("Gems is called by Hoard", "delete-table", gems)


@pytest.mark.parametrize(("step", "lit"), [("turn", "never"), ("watch", "day")])
def test_a_new_environment_is_dark_by_the_turn_and_has_daylight_by_the_watch(step, lit):
    assert (
        Environment(usual_step=step, light="").lit("round")
        == Environment(light="").lit(step)
        == lit
    )
