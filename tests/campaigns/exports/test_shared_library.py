"""An import says where this server's own lists differ from those that it was played with."""

import pytest

from rules.models import Gear, Operation, Upkeep
from tests.campaigns.exports.files import exported, refusal, upload, version_1


def told(cast, file):
    """Besides that it is imported."""
    assert upload(cast.client, file).status_code == 302
    return [str(each) for each in cast.client.get("/").context["messages"]][1:]


def test_only_the_lists_that_a_campaign_uses_and_that_differ_are_named(cast):
    stair, haul = exported(cast.stair), exported(cast.haul)
    assert told(cast, stair) + told(cast, haul) == []
    Operation.objects.filter(name="Stealth").update(boon="Ours")
    Upkeep.objects.create(name="Polish")
    Gear.objects.filter(name="Sword").update(size=2)
    Gear.objects.filter(name="Helmet").delete()

    (gear,), (events, upkeep) = told(cast, stair), told(cast, haul)
    assert "gear list" in gear
    assert gear.endswith("Changed: Sword. Missing: Helmet.")
    assert "Friction Events table" in events
    assert (events.endswith("Changed: Stealth."), upkeep.endswith("New: Polish.")) == (True, True)
    assert told(cast, version_1()) == []


def test_a_list_that_is_wholly_different_is_told_briefly(cast):
    file = exported(cast.stair)
    Gear.objects.update(price=7777)
    assert told(cast, file)[0].endswith(f" and {Gear.objects.count() - 5} more.")


@pytest.mark.parametrize("wrong", [None, {"spells": {}}, {"gear": []}, {"gear": {"Sword": 1}}])
def test_digests_of_another_shape_are_refused(cast, wrong):
    file = exported(cast.stair) | {"shared_library": wrong}
    assert "In “shared_library”" in refusal(cast.client, file)
