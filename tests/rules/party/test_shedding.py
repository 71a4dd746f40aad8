from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from rules.engine.party import Item, Wear, inventory
from rules.engine.party.friction import Friction
from rules.engine.party.shedding import sheds
from tests.rules.builders import (
    BRAM,
    IDOL,
    KNIFE,
    PLATE,
    POUCH,
    RATIONS,
    ROPE,
    SACK,
    STATUE,
    TAM,
    WREN,
    base_friction,
    held,
    party_of,
)

PRICES = {"rope": 5, "knife": 3, "plate": 60, "rations": 3, "pouch": 2, "sack": 1, "statue": 20}
SMALL = replace(BRAM, slots=2)


def advice(*members):
    found = sheds(party_of(*members), PRICES, Friction())
    return [(each.base, [item.name for item in each.items], each.worth) for each in found]


def test_a_light_party_has_nothing_to_shed():
    assert advice(BRAM, held(ROPE, BRAM)) == []


def test_a_full_pack_leaves_its_cheapest_thing():
    assert advice(SMALL, held(IDOL, SMALL), held(ROPE, SMALL, 1)) == [(0, ["Rope"], 5)]


def test_at_one_price_food_is_kept():
    assert advice(SMALL, held(RATIONS, SMALL), held(KNIFE, SMALL, 1)) == [(0, ["Knife"], 3)]


def test_a_sack_in_hand_goes_with_what_is_in_it():
    assert advice(BRAM, held(SACK, BRAM, in_hand=True), held(IDOL, SACK)) == [(0, ["Sack"], 256)]


def test_each_lower_base_has_its_own_cheapest_way():
    laden = held(PLATE, WREN, worn=True), held(ROPE, SMALL), held(KNIFE, SMALL, 1)
    assert advice(SMALL, WREN, TAM, STATUE, *laden) == [
        (2, ["Knife"], 3),
        (1, ["Statue", "Knife"], 23),
        (0, ["Statue", "Knife", "Plate"], 83),
    ]


def test_someone_with_no_slots_cannot_be_helped():
    assert advice(replace(BRAM, slots=0), WREN, STATUE) == [(1, ["Statue"], 20)]


def random_party(random):
    people, things = [replace(each, slots=2) for each in (BRAM, WREN, TAM)], []

    def treasure(owner, offset):
        worth = random.randint(1, 99)
        things.append(held(replace(IDOL, id=100 + len(things), worth=worth), owner, offset))

    for who in people:
        first = random.choice([replace(PLATE, size=1), replace(SACK, capacity=2), POUCH, None])
        if first:
            marks = {"worn": first.is_armor, "in_hand": first.is_sack and random.random() < 0.5}
            wear = random.choice([Wear.SOUND, Wear.DAMAGED])
            things.append(first := held(replace(first, id=50 + who.id), who, wear=wear, **marks))
            for offset in range(first.capacity):
                treasure(first, offset)
        for offset in range(bool(first), 2):
            if random.random() < 0.8:
                treasure(who, offset)
    return party_of(*people, *things, *[Item(99, "Statue", spot="hauled")] * random.randint(0, 1))


def without(party, items):
    for item in items:
        party = inventory.discard(party, item)
    gone = [item for item in party.items.values() if item.archived]
    return len(base_friction(party)), sum(it.worth or PRICES[it.name.lower()] for it in gone)


@pytest.mark.parametrize("seed", range(12))
def test_the_advice_is_true_and_no_other_things_are_cheaper(seed):
    party = random_party(Random(seed))
    items, found = list(party.items.values()), sheds(party, PRICES, Friction())
    tried = [without(party, some) for n in range(5) for some in combinations(items, n)]
    assert found[-1].base == 0
    for shed in found:
        assert without(party, shed.items) == (shed.base, shed.worth)
        assert shed.worth <= min((worth for base, worth in tried if base <= shed.base), default=999)
