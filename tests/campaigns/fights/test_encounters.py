"""The encounter's card: how it opens, what players see of it, and how it ends."""

import re

import pytest

from campaigns.models import Band, Encounter, Event, Foe, Item
from rules.models import Row
from tests.campaigns.fights.helpers import RINGERS, blow, bring, foe
from tests.campaigns.helpers import change, state, submitted


@pytest.fixture
def table(cast):
    return cast.stair


def standing():
    return list(Foe.objects.filter(archived=False).values_list("name", flat=True))


def meet(table, row, number):
    table.turn("6 6 2")
    change(table, row=row)
    [key] = (
        name
        for name in table.get("change", table.events()[0]).context["form"].fields
        if "appearing" in name
    )
    change(table, **{key: number})


def test_a_campaign_with_no_encounter_shows_no_card(cast, table):
    assert "ncounter</" not in cast.isolde.text("home")
    assert 'aria-label="The encounter"' not in table.text("expedition")


def test_the_pools_encounter_opens_a_card_with_the_rolled_number_and_a_reaction(table):
    meet(table, row=5, number=3)
    band = Band.objects.get(archived=False)
    assert standing() == [f"{band.name} {n}" for n in (1, 2, 3)]
    assert all((band.has_stats, band.attacks, band.notes))
    assert (
        band.reaction.split(": ")[1]
        .lower()
        .startswith(("attacks", "wary", "unsure", "open", "friendly"))
    )


def test_it_stays_through_turns_and_a_second_encounter_joins_it(table):
    bring(table, number=2)
    table.turn("2 3 4")
    bring(table, number=1)
    table.do("roll", face="encounter")
    assert standing()[:3] == ["Ringer 1", "Ringer 2", "Ringer 3"]
    assert len(standing()) > 3
    assert Encounter.objects.count() == 1


def test_a_waiting_spoor_brings_its_creatures_as_they_were(table):
    table.turn("5 5 2")
    assert standing() == []
    table.turn("5 5 2")
    assert Band.objects.get().has_stats


def test_undoing_the_turn_closes_the_card(table):
    before = state(table)
    table.turn("6 6 2")
    table.undo()
    assert state(table) == before


def test_changing_another_event_leaves_the_wounded_creatures_as_they_are(table):
    table.do("pool", pool=3)
    table.turn("2 2 6 6")
    table.do("attack", **blow(table, standing()[0], typed="8", save=1))
    foes = state(table)["Foe"]
    change(table, victim=table.character("Tam").pk)
    change(table, victim=table.character("Wren").pk)
    assert state(table)["Foe"] == foes


def test_the_row_is_not_changed_from_under_a_blow(table):
    meet(table, row=5, number=3)
    [event] = table.events()
    table.do("attack", **blow(table, standing()[0], typed="8", save=1))
    table.refused("in the way: Tam’s attack", "change", event, row=2)


def test_a_reveal_is_not_in_the_way_of_a_change_and_does_not_show_the_new_creatures(cast, table):
    meet(table, row=5, number=3)
    table.do("reveal", table.events()[0])
    assert standing()[0] in cast.isolde.text("home")
    change(table, row=2)
    assert standing()[0] not in cast.isolde.text("home")


def test_a_row_with_no_stats_takes_a_typed_line(table):
    table.do("travel", environment="")
    table.turn("6 6 2")
    band = Band.objects.get()
    assert "Type their stat line" in table.text("expedition")
    table.do(
        "band", band, **submitted(table.get("band", band).context["form"], name="Eel", line=RINGERS)
    )
    assert (foe("Eel").guard, foe("Eel").save1) == (3, 9)


def test_new_stats_keep_the_harm_done(table):
    band = bring(table, number=1)
    table.do("attack", **blow(table, "Ringer", typed="2"))
    table.do(
        "band", band, **submitted(table.get("band", band).context["form"], line="7 hp, maul (d10)")
    )
    assert (foe("Ringer").guard, foe("Ringer").guard_max) == (5, 7)


def test_a_creature_is_added_renamed_corrected_and_removed(table):
    band = bring(table, number=2)
    table.do("add-foe", band)
    form = table.get("foe", foe("Ringer 3")).context["form"]
    table.do("foe", foe("Ringer 3"), **submitted(form, name="The verger", guard=8))
    table.do("remove-foe", foe("Ringer 1"))
    assert standing() == ["Ringer 2", "The verger"]
    assert foe("The verger").guard_max == 8


def test_one_from_the_bestiary_is_brought_by_name(table):
    name = Row.objects.filter(creatures__isnull=False).values_list("creatures__name", flat=True)[0]
    assert bring(table, name.upper(), "1d1+1", line="").has_stats
    assert standing() == [f"{name} 1", f"{name} 2"]


def test_a_full_card_never_stops_a_turn(table):
    bring(table, number=Foe.LIMIT)
    table.refused("no room", "bring", name="Rat", number=1)
    table.turn("6 6 2")
    assert "more wait off the card" in table.told()[-1]


def test_a_fight_is_in_rounds_and_its_end_restores_the_step_and_drops_the_loot(table):
    table.turn("2 3 4", step="watch")
    bring(table)
    table.do("fight")
    page = table.text("expedition")
    assert "Next round" in page
    assert "Round 1" in page
    table.turn("1 2 3 4", step="round")
    assert "Round 2" in table.text("expedition")
    before = state(table)
    table.do("end-encounter", ending="fled", loot="Silver bell (40 gp)")
    assert table.told() == ["The encounter is over. They fled.", "On the ground: Silver bell."]
    assert (table.expedition.step, standing()) == ("watch", [])
    assert Item.objects.get(name="Silver bell").worth == 40
    table.undo()
    assert state(table) == before


def test_ending_the_expedition_ends_its_encounter(table):
    bring(table)
    table.do("end")
    assert standing() == []


def everything_shown(phone):
    display = phone.client.get(f"/display/{phone.campaign.display_token}/").text
    return phone.text("home") + phone.text("sheet") + phone.text("journal") + display


def test_players_see_names_and_looks_once_revealed_and_never_a_number_or_a_note(cast, table):
    band = bring(table, "XNAME", 2, "777 Guard, STR 888, WIL 1, XCLAW (d97)", revealed="")
    form = table.get("band", band).context["form"]
    table.do("band", band, **submitted(form, notes="XNOTE", reaction="XMOOD"))
    table.do("attack", **blow(table, "XNAME 1", typed="5"))
    table.do(
        "attack",
        weapon=f"b{band.pk}:XCLAW (d97)",
        target=f"c{table.character('Tam').pk}",
        typed="1",
    )
    assert [word for word in ("XNAME", "XCLAW") if word in everything_shown(cast.isolde)] == []
    cast.isolde.refused("out of the fight", "attack", **blow(table, "XNAME 1", "Isolde", "Knife"))

    table.do("reveal-encounter")
    table.do("attack", **blow(table, "XNAME 1", typed="8"))
    table.do(
        "attack",
        weapon=f"b{band.pk}:XCLAW (d97)",
        target=f"c{table.character('Tam').pk}",
        typed="2",
    )
    table.do(
        "foe",
        foe("XNAME 2"),
        **submitted(table.get("foe", foe("XNAME 2")).context["form"], status="down"),
    )
    fight = cast.isolde.get("home").context["table"].fight
    assert [each[1:] for each in (*fight.standing, *fight.gone)] == [
        ("XNAME 1", "hurt"),
        ("XNAME 2", "down"),
    ]
    assert Event.objects.filter(code__startswith="morale").exists()
    shown = re.sub(r"<[^>]*>", " ", everything_shown(cast.isolde)) + table.text("recap-file")
    assert [
        word for word in ("777", "769", "888", "d97", "XNOTE", "XMOOD", "orale") if word in shown
    ] == []
