"""Nothing in a fight is silently ignored, left over or given away."""

from campaigns.models import Foe
from campaigns.presenters import fights
from tests.campaigns.fights.helpers import bring, weapon


def strike(table, who, name, **more):
    foe = Foe.objects.filter(archived=False).first()
    return {"weapon": weapon(table, who, name), "target": f"f{foe.pk}", **more}


def test_an_ambush_shows_phones_nothing_from_first_to_last(cast):
    before = cast.isolde.get("home").context["feed"]
    cast.stair.do("bring", name="Ghoul", number="2")
    assert cast.isolde.get("home").context["feed"] == before
    cast.stair.do("end-encounter", ending="evaded")
    assert cast.isolde.get("home").context["feed"] == before


def test_a_creature_with_no_stats_cannot_be_struck(cast):
    table = cast.stair
    table.do("bring", name="Nameless thing", number="1")
    table.refused("no stats yet", "attack", **strike(table, "Tam", "Spear"))


def test_a_typed_save_counts_on_a_second_blow(cast):
    table = cast.stair
    table.do("bring", name="Ogre", number="1", line="1 Guard, STR 15, club (d10)")
    table.do("attack", **strike(table, "Tam", "Spear", typed="2", save=3))
    table.do("attack", **strike(table, "Bram", "Warhammer", typed="4", save=19))
    assert Foe.objects.get().status == "down"


def test_players_are_told_why_a_lower_blow_does_nothing(cast):
    table = cast.stair
    table.do("bring", name="Ogre", number="1", line="9 Guard, STR 15", revealed="on")
    table.do("attack", **strike(table, "Tam", "Spear", typed="5"))
    table.do("attack", **strike(table, "Bram", "Warhammer", typed="2"))
    assert "only a round’s highest blow" in cast.isolde.text("home")


def test_nobody_has_acted_in_a_second_fight_of_one_turn(cast):
    table = cast.stair
    bring(table)
    table.do("attack", **strike(table, "Tam", "Spear"))
    assert fights.acted(table.campaign) == {table.character("Tam").pk}
    table.do("end-encounter", ending="fled")
    bring(table)
    table.do("fight")
    assert fights.acted(table.campaign) == set()


def test_a_fallen_creature_keeps_its_tile_on_phones(cast):
    table = cast.stair
    table.do("bring", name="Rat", number="3", line="1 Guard, STR 1", revealed="on")
    table.do("attack", **strike(table, "Tam", "Spear", typed="6"))
    tiles = cast.isolde.get("home").context["table"].fight.foes
    assert [each.looks for each in tiles] == ["down", "unhurt", "unhurt"]


def test_a_trap_that_kills_says_so(cast):
    wren = cast.stair.character("Wren")
    cast.stair.do("harm", character_ids=[wren.pk], damage="20", goes_to="save1")
    assert cast.stair.told()[-1].endswith("It is a mortal blow.")
