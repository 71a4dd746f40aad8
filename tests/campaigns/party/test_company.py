"""Hirelings and beasts, rolled characters, death, and who carries what."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.actions.party import characters, items
from campaigns.models import Character, Item, Seat
from campaigns.presenters.snapshot import base_friction
from rules.models import Row, Table
from tests.campaigns.fights.helpers import bring
from tests.campaigns.helpers import set_house_rules, state
from tests.campaigns.town.helpers import hire


@pytest.fixture
def table(cast):
    return cast.stair


def tabletop(table):
    return table.get("expedition").context["table"]


def adventurers(table):
    return [each.name for each in tabletop(table).party.adventurers]


def burdens(table):
    return base_friction(table.campaign).dice


def test_ruling_a_hireling_counts_as_an_adventurer_and_a_beast_never(table):
    hire(table), hire(table, "Mule", "beast")
    assert adventurers(table) == ["Bram", "Isolde", "Tam", "Wren", "Pell"]
    assert table.character("Mule").wage == 0


def test_house_rule_hirelings_do_not_count(table):
    hire(table)
    set_house_rules(table, hirelings_count=False)
    assert "Pell" not in adventurers(table)


def test_ruling_what_a_beast_carries_is_no_heavy_load_and_it_is_never_encumbered(table):
    mule, idol = hire(table, "Mule", "beast"), table.item(None, "Bronze idol")
    table.do("packs", moves=f"{idol.pk}:{mule.pk}")
    assert base_friction(table.campaign).reasons == ("Bram is fully encumbered",)


def test_a_player_runs_a_hireling_beside_their_own_character(cast, table):
    theirs, other = hire(table, run_by=table.character("Isolde").pk), hire(table, "Odo")
    cast.isolde.do("adjust", theirs, field="guard", by=-1)
    assert table.character("Pell").guard == 2
    assert cast.isolde.post("adjust", other, field="guard", by=-1).status_code == 403


def test_someone_away_counts_for_nothing_and_is_back_in_one_tap(table):
    pell = hire(table)
    table.act(characters.edit, pell.pk, status="away")
    assert "Pell" not in adventurers(table)
    assert table.url("come-back", pell) in table.text("expedition")
    table.do("come-back", pell)
    assert "Pell" in adventurers(table)


def test_a_rolled_character_has_saves_guard_a_name_the_kit_and_a_weapon(table):
    before = state(table)
    table.do("roll-character")
    card = tabletop(table).heroes[-1]
    assert all(3 <= save.current == save.maximum <= 18 for save in card.saves)
    assert card.guard > 0
    assert card.weapons[0].item_id
    assert "Rations" in [item.name for item in card.sheet.items]
    table.undo()
    assert state(table) == before


def test_a_gms_own_table_of_names_takes_the_shipped_ones_place(cast, table):
    names = Table.objects.create(owner=cast.user, name="character names", dice="1d2")
    Row.objects.create(table=names, low=1, high=2, text="Odo")
    table.do("played-tables", names_table=names.pk)
    for _ in range(2):
        table.do("roll-character")
    assert [card.name for card in tabletop(table).heroes[-2:]] == ["Odo", "Odo 2"]


def test_a_double_tap_on_the_join_page_rolls_one_character_for_one_seat(table):
    key, join = uuid4(), reverse("join", args=[table.campaign.invite_token])
    for _ in range(2):
        assert Client().post(join, {"key": key, "roll": key}).status_code == 302
    assert Character.objects.filter(campaign=table.pk).count() == 5
    assert Seat.objects.get().character == Character.objects.latest("id")


def test_a_death_hands_the_gear_and_coins_on_and_what_finds_no_room_is_on_the_ground(table):
    wren, bram = table.character("Wren"), table.character("Bram")
    table.do("set-number", wren, field="coins", value=9)
    before = state(table)
    table.do("death", wren, heir=bram.pk)
    assert (table.character("Wren").status, table.character("Bram").coins) == ("dead", 9)
    assert not Item.objects.filter(character=wren, archived=False).exists()
    assert Item.objects.filter(character=bram).count() > 6
    assert "No room, so on the ground" in table.told()[0]
    table.refused("dead already", "death", wren, heir="")
    table.undo()
    assert state(table) == before


def test_a_dead_characters_player_takes_over_a_hireling(cast, table):
    phone, pell = cast.isolde, hire(table)
    phone.refused("dead or retired", "take-over", pell)
    table.do("death", table.character("Isolde"), heir="")
    assert phone.url("take-over", pell) in phone.text("home")
    phone.do("take-over", pell)
    heir = Seat.objects.get().character
    assert (heir.name, heir.role, heir.wage) == ("Pell", "hero", 0)


def test_a_dead_characters_player_rolls_one_successor_who_keeps_their_mule(cast, table):
    phone = cast.isolde
    hire(table, "Mule", "beast", run_by=table.character("Isolde").pk)
    table.do("death", table.character("Isolde"), heir="")
    phone.do("roll-successor")
    phone.refused("whose character is dead or retired", "roll-successor")
    assert table.character("Mule").run_by == Seat.objects.get().character
    assert Seat.objects.get().character.status == "present"


def test_a_successors_weapons_come_before_those_of_a_hireling_who_joined_first(cast, table):
    phone = cast.isolde
    hire(table, run_by=table.character("Isolde").pk)
    table.do("death", table.character("Isolde"), heir="")
    phone.do("roll-successor")
    bring(table)
    table.do("fight")
    own, _ = phone.text("home").split('<h3 class="label">Pell</h3>')
    assert f'value="c{Seat.objects.get().character_id}:' in own


def test_packs_show_base_friction_as_it_will_be_and_move_everything_as_one_entry(table):
    idol, plate = table.item(None, "Bronze idol"), table.item("Bram", "Plate armor")
    moves, before = f"{idol.pk}:ground,{plate.pk}:ground", state(table)
    assert "Base friction 2 → 0" in " ".join(table.text("packs", moves=moves).split())
    assert state(table) == before
    table.do("packs", moves=moves)
    assert burdens(table) == 0
    table.undo()
    assert state(table) == before


def test_packs_move_nothing_if_one_thing_does_not_fit(table):
    tent, comb = table.item(None, "Tent"), table.item("Tam", "Jade comb")
    bram, isolde = table.character("Bram"), table.character("Isolde")
    table.act(items.add, bram.pk, [Item(name="Anvil")])
    table.refused("Tent", "packs", moves=f"{comb.pk}:{isolde.pk},{tent.pk}:{bram.pk}")
