from campaigns.models import Band, Campaign
from rules.models import Creature
from tests.campaigns.fights.helpers import bring


def test_a_plural_finds_its_creature_in_the_bestiary(cast):
    Creature.objects.create(name="Fen ghoul", guard=7, owner=cast.user)
    bring(cast.stair, name="fen ghouls", line="")
    ghoul = Band.objects.get().as_value()
    assert (ghoul.name, ghoul.guard) == ("Fen ghoul", 7)


def test_a_stat_line_may_use_the_campaigns_names_for_the_saves(cast):
    Campaign.objects.update(save_names=["Might", "Grace", "Wits"])
    bring(cast.stair, name="Imp", line="3 Guard, Wits 14, might 6")
    band = Band.objects.get()
    assert band.as_value().saves == (6, 10, 14)


def test_what_was_not_read_is_on_the_creatures_card(cast):
    bring(cast.stair, name="Imp", line="3 Guard, Brawn 14")
    assert "“Brawn 14” was not read" in cast.stair.text("expedition")
