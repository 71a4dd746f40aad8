from fractions import Fraction

import pytest

from campaigns.actions import campaigns
from campaigns.actions.party import items
from campaigns.models import Band, Event, Item, Timer
from tests.campaigns.fights.helpers import bite, blow, bring, foe, weapon
from tests.campaigns.helpers import set_house_rules, set_number, state


@pytest.fixture
def table(cast):
    bring(cast.stair)
    cast.stair.do("fight")
    return cast.stair


def numbers(name):
    return foe(name).guard, foe(name).save1, foe(name).status


def morale_checks():
    return Event.objects.filter(entry__standing=True, code__startswith="morale.")


def test_an_attack_resolves_guard_the_save_and_critical_damage_in_a_sentence(table):
    table.do("attack", **blow(table, "Ringer 2", typed="7", save=16))
    event = table.events()[0]
    assert (event.text, event.detail) == ("Tam’s Spear puts Ringer 2 down.", "d8: 7")
    assert event.aside == "Guard 3 → 0 · STR 9 → 5 · save 16, failed"
    assert numbers("Ringer 2") == (0, 5, "down")
    table.refused("out of the fight", "attack", **blow(table, "Ringer 2"))


def test_ruling_only_a_rounds_highest_blow_counts_and_its_save_die_is_read_again(table):
    table.do("attack", **blow(table, "Ringer 1", typed="4", save=7))
    table.do("attack", **blow(table, "Ringer 1", "Isolde", "Knife", typed="3"))
    assert (table.told(), numbers("Ringer 1")) == (
        ["Isolde’s Knife does Ringer 1 no harm: only a round’s highest blow counts."],
        (0, 8, "up"),
    )
    table.do("attack", **blow(table, "Ringer 1", "Bram", "Warhammer", typed="6"))
    assert numbers("Ringer 1") == (0, 6, "down")


def test_the_next_round_starts_afresh(table):
    for faces in ("2 3 4", "1 2 3 4"):
        table.do("attack", **blow(table, "Ringer 1", typed="1"))
        table.turn(faces, step="round")
    assert foe("Ringer 1").guard == 1


def test_house_rule_every_attack_counts(table):
    set_house_rules(table, every_attack_counts=True)
    for _ in range(2):
        table.do("attack", **blow(table, "Ringer 1", typed="1"))
    assert foe("Ringer 1").guard == 1


def test_each_target_shows_the_exact_chance_of_going_down(table):
    table.do("attack", **blow(table, "Ringer 4", typed="2"))
    table.turn("2 3 4", step="round")
    table.act(items.edit, table.item("Bram", "Warhammer").pk, damage="d10")
    aim = table.get("expedition", weapon=weapon(table, "Bram", "Warhammer")).context["aim"]
    assert aim.title == "Bram’s Warhammer, d10"
    assert (aim.foes[foe("Ringer 3").pk], aim.foes[foe("Ringer 4").pk]) == (
        Fraction(21, 40),
        Fraction(18, 25),
    )
    impaired = table.get("expedition", weapon=bite(table, "Wren")["weapon"], impaired="on").context[
        "aim"
    ]
    assert set(impaired.characters.values()) == {0}


def test_a_blast_rolls_for_each_target_and_one_morale_check_serves(table):
    both = [f"f{foe(name).pk}" for name in ("Ringer 1", "Ringer 2")]
    attack = {"weapon": weapon(table, "Tam", "Spear"), "target": "ticked", "also": both}
    table.refused("Only a blast", "attack", **attack)
    table.refused("each of 2 targets", "attack", **attack, blast="on", typed="12")
    table.do("attack", **attack, blast="on", enhanced="on", typed="12 12")
    assert table.told()[:2] == ["Tam’s Spear kills Ringer 1.", "Tam’s Spear kills Ringer 2."]
    assert morale_checks().get().detail.startswith("half are down · WIL 7")


def test_morale_is_rolled_at_the_first_loss_and_at_half_and_the_gm_decides(table):
    for n, checks in ((1, 1), (2, 2), (3, 2)):
        table.do("attack", **blow(table, f"Ringer {n}", typed="8", save=20))
        assert morale_checks().count() == checks
    table.undo()
    table.do("change", morale_checks().last(), save=20)
    assert foe("Ringer 3").status == "up"
    assert table.url("flee", Band.objects.get()) in table.text("expedition")
    table.do("flee", Band.objects.get())
    assert table.told() == ["Fled: Ringer 3 and Ringer 4."]


def test_change_alters_one_blow_and_leaves_a_later_one_on_another_target(table):
    table.do("attack", **blow(table, "Ringer 1", typed="8", save=20))
    first = table.events()[0]
    table.do("attack", **blow(table, "Ringer 2", "Isolde", "Knife", typed="2"))
    table.do("change", first, die1=1)
    assert (numbers("Ringer 1"), numbers("Ringer 2")) == ((2, 9, "up"), (1, 9, "up"))
    assert not morale_checks().exists()


def test_a_blow_is_not_taken_back_from_under_one_that_it_outdid(table):
    table.do("attack", **blow(table, "Ringer 1", typed="3"))
    first = table.campaign.entries.latest("id")
    table.do("attack", **blow(table, "Ringer 1", "Isolde", "Knife", typed="2"))
    table.refused("Isolde’s attack</b>", "undo", first)


def test_armor_takes_from_a_blow_until_it_is_damaged(table):
    table.do("attack", **bite(table, "Bram", typed="5"))
    assert table.told() == ["Ringer’s clapper hit Bram: Guard 6 → 4."]
    table.turn("2 3 4", step="round")
    table.do("mishap", table.item("Bram", "Plate armor"))
    assert "Armor 3 → 1" in table.events()[0].detail
    table.do("attack", **bite(table, "Bram", typed="5"))
    assert table.told() == ["Ringer’s clapper hit Bram: Guard 4 → 0. Exactly 0."]


def test_a_damaged_weapon_cannot_be_used_and_bare_hands_come_forward(table):
    table.do("mishap", table.item("Tam", "Spear"))
    table.refused("cannot be used", "attack", **blow(table, "Ringer 1"))
    assert weapon(table, "Tam", None) in table.text("expedition")
    table.refused("1 to 4", "attack", **blow(table, "Ringer 1", item=None, typed="5"))


def test_a_thrown_consumable_is_spent(table):
    oil = Item(name="Oil", kind="consumable", max_uses=2, damage="d8", blast=True)
    table.act(items.add, table.character("Wren").pk, [oil])
    table.do("attack", weapon=weapon(table, "Wren", "Oil"), target="all", typed="1 1 1 1")
    assert (table.item("Wren", "Oil").uses, foe("Ringer 4").guard) == (1, 2)


@pytest.mark.parametrize("cure", ["aid", "clear-condition"])
def test_a_critical_wound_starts_an_hour_and_aid_ends_both(table, cure):
    table.do("attack", **bite(table, "Wren", typed="6", save=20))
    assert table.told() == ["Ringer’s clapper hit Wren: Guard 4 → 0, STR 8 → 6. Wren is Critical."]
    assert Timer.objects.get().left == 3600
    table.refused("cannot attack", "attack", **blow(table, "Ringer 1", "Wren", "Staff"))
    table.do(cure, table.character("Wren"), condition="Critical")
    assert (table.character("Wren").conditions, Timer.objects.get().archived) == ([], True)


def test_a_death_is_offered_and_never_applied(table):
    set_number(table, "Wren", "save1", 2)
    table.do("attack", **bite(table, "Wren", typed="6"))
    wren = table.character("Wren")
    assert (wren.save1, wren.status) == (0, "present")
    assert table.url("death", wren) in table.text("expedition")


def test_undo_takes_back_a_blow_with_all_that_came_of_it(table):
    before = state(table)
    table.do("attack", **bite(table, "Wren", typed="6", save=20))
    table.do("attack", **blow(table, "Ringer 1", typed="8", save=20))
    table.undo()
    table.undo()
    assert state(table) == before


def test_a_player_attacks_with_their_own_weapon_unless_the_gm_turns_that_off(cast, table):
    phone = cast.isolde
    phone.do("attack", **blow(table, "Ringer 1", "Isolde", "Knife", typed="2"))
    assert "Your Knife hits Ringer 1." in phone.text("home")
    assert table.get("expedition").context["acted"] == {table.character("Isolde").pk}
    assert phone.post("attack", **blow(table, "Ringer 1")).status_code == 403
    phone.refused("not for this weapon", "attack", **bite(table, "Tam"))
    borrowed = f"c{table.character('Isolde').pk}:{table.item('Tam', 'Spear').pk}"
    phone.refused("no longer has", "attack", **blow(table, "Ringer 1", weapon=borrowed))
    table.act(campaigns.configure, players_attack=False)
    phone.refused("The GM rolls", "attack", **blow(table, "Ringer 1", "Isolde", "Knife"))


def test_a_players_sheet_offers_the_fight_in_spot_of_a_breather(cast, table):
    sheet = cast.isolde.text("sheet")
    assert "Strike Ringer 1" in sheet
    assert "Plan breather" not in sheet
    table.do("end-encounter", ending="evaded")
    sheet = cast.isolde.text("sheet")
    assert "Strike Ringer 1" not in sheet
    assert "Plan breather" in sheet


def test_the_recap_tells_who_went_down_and_not_every_blow(table):
    table.do("attack", **blow(table, "Ringer 1", typed="1"))
    table.do("attack", **blow(table, "Ringer 2", typed="8", save=20))
    table.do("end-encounter", ending="evaded")
    assert table.text("recap-file").splitlines()[-4:] == [
        "- Encounter: 4 × Ringer.",
        "- A fight begins.",
        "- Tam’s Spear puts Ringer 2 down.",
        "- The encounter is over. The party got away.",
    ]
