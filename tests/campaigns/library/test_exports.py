"""What of the library goes out with a campaign, and comes back."""

import json

from campaigns import transfer
from campaigns.models import Pin
from rules.models import Creature, Environment, Table
from tests.campaigns.helpers import import_campaign
from tests.campaigns.library.helpers import co_gm, stored
from tests.cast import Table as Seated


def moved(cast):
    """The campaign, as the other GM has it after an import."""
    file = transfer.export(cast.stair.campaign, cast.user)
    return Seated(cast.rival.client, import_campaign(file, cast.rival.campaign.owner))


def pin_loot(cast):
    stored(cast.user, "Gems", "Opal")
    stored(cast.user, "Boxes", "A box: [[Gems]]")
    cast.stair.do("pin-table", stored(cast.user, "Loot", "[[Boxes]]"))


def roll_the_pin(at):
    at.do("roll-pin", Pin.objects.get(campaign=at.pk))
    return at.told()


def test_pins_come_along_with_all_that_their_tables_call(cast):
    pin_loot(cast)
    stored(cast.user, "Unused", "Stays")
    assert roll_the_pin(moved(cast)) == ["A box: Opal."]
    assert Table.objects.filter(name="Unused").count() == 1


def test_a_link_never_comes_to_mean_the_importers_own_table(cast):
    pin_loot(cast)
    owner = cast.rival.campaign.owner
    stored(owner, "gems", "Glass")
    theirs = stored(owner, "Boxes", "A box: [[Gems]]")
    for _ in range(2):
        assert roll_the_pin(moved(cast)) == ["A box: Opal."]
        assert Table.objects.filter(owner=owner).count() == 5
    cast.rival.do("roll-table", theirs)
    assert cast.rival.told() == ["A box: Glass."]


def test_all_of_the_gms_own_creatures_come_along(cast):
    hag = Creature.objects.create(owner=cast.user, name="Hag", attacks="hand (d8)", notes="Blind")
    moved(cast)
    moved(cast)
    assert Creature.objects.get(owner=cast.rival.campaign.owner).value() == hag.value()


def test_a_co_gms_export_has_the_shared_tables_and_names_what_it_lacks(cast):
    shared = Table.objects.get(name="Cave encounters")
    omens = stored(cast.user, "Omens", "The moon blinks")
    moor = Environment.objects.create(owner=cast.user, name="Moor", events=omens, encounters=shared)
    cast.stair.do("travel", environment=moor.pk)
    Creature.objects.create(owner=cast.user, name="Private hag")
    other = co_gm(cast)
    file = transfer.export(other.campaign, cast.rival.campaign.owner).decode()
    assert "razor bat" in file
    assert not [word for word in ("moon blinks", "Private hag") if word in file]
    assert "Omens" in [table["name"] for table in json.loads(file)["tables"]]
    assert "no rows for Omens" in other.text("settings")
    assert "no rows for" not in cast.stair.text("settings")


def test_a_co_gm_is_told_of_the_tables_that_only_a_site_uses(cast):
    omens = stored(cast.user, "Omens", "The moon blinks")
    moor = Environment.objects.create(owner=cast.user, name="Moor", events=omens)
    cast.stair.do("add-site", name="The Heath", step="watch", environment=moor.pk)
    assert "no rows for Omens" in co_gm(cast).text("settings")


def test_a_link_still_means_the_gms_own_table_beside_a_shared_one_of_its_name(cast):
    own = stored(cast.user, "Dungeon events", "Mine")
    for table in (stored(cast.user, "Loot", "[[Dungeon events]]"), own):
        cast.stair.do("pin-table", table)
    there = moved(cast)
    there.do("roll-pin", Pin.objects.filter(campaign=there.pk).first())
    assert there.told() == ["Mine."]
