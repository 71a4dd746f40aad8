"""What holds after any run of turns, moves, mishaps and breathers, under any house rules."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.errors import Refusal
from rules.engine.expedition import breather
from rules.engine.house_rules import HouseRules
from rules.engine.party import LOOSE, ItemKind, inventory, mishaps
from rules.engine.party.sheet import MAX_SLOTS, sheet
from rules.engine.pool import MAX_POOL, Draft
from rules.engine.roller import Roller
from tests.rules.builders import (
    BRAM,
    IDOL,
    KNIFE,
    PLATE,
    POUCH,
    RATIONS,
    ROPE,
    SACK,
    SPEAR,
    STAFF,
    STATUE,
    WHISTLE,
    WREN,
    held,
    holder,
    scene_of,
    stones,
    take,
)

START = scene_of(
    replace(BRAM, slots=6),
    replace(WREN, slots=14),
    held(SACK, BRAM),
    held(PLATE, BRAM, 1, worn=True),
    held(WHISTLE, BRAM),
    held(ROPE, SACK),
    held(SPEAR, SACK, 2),
    held(RATIONS, SACK, 4),
    held(POUCH, WREN),
    held(IDOL, POUCH, 1),
    held(KNIFE, WREN, 1),
    *stones(WREN, [3, 4]),
    STAFF,
    STATUE,
)
HOLDERS = [LOOSE, *map(holder, (BRAM, WREN, SACK, POUCH))]
SEEDS = st.integers(0, 2**32)
RULES = st.builds(
    HouseRules,
    draft=st.sampled_from(Draft),
    ones_never_match=st.booleans(),
    extras_past_needed=st.booleans(),
    extras_roll_again=st.booleans(),
    grind_amount=st.integers(1, 6),
    treasure_compounds=st.booleans(),
    miss_hits_next=st.booleans(),
)


def act(party, rules, random):
    item = random.choice([each for each in party.items.values() if not each.archived])
    who = random.choice(party.adventurers)
    match random.choice(["move", "move", "move", "give", "hit", "eat", "repair"]):
        case "move":
            return inventory.move(party, item, random.choice(HOLDERS), random.randint(-1, 6))
        case "give":
            return inventory.give(party, item, who.id)
        case "hit":
            return mishaps.hit(party, item, rules)[0]
        case "eat":
            return breather.take(party, [breather.Plan(who.id, item.id)], Roller(random))[0]
        case "repair":
            return mishaps.repair(party, item, downtime=True)[0]


def scenes(rules, seed):
    """Each scene of a session. A turn is never refused; anything else may be."""
    scene, random = START, Random(seed)
    for _ in range(30):
        scene, _, _ = take(scene, rules, Roller(random))
        yield scene
        for _ in range(2):
            with suppress(Refusal):
                scene = replace(scene, party=act(scene.party, rules, random))
            yield scene


@settings(max_examples=40)
@given(RULES, SEEDS)
def test_no_two_items_share_a_slot(rules, seed):
    for scene in scenes(rules, seed):
        filled = [
            (item.holder, offset)
            for item in scene.party.items.values()
            for offset in item.offsets
            if not item.archived and item.holder != LOOSE
        ]
        assert len(filled) == len(set(filled))
        inventory.validate(scene.party)


@settings(max_examples=40)
@given(RULES, SEEDS)
def test_nothing_vanishes_but_a_consumable_that_is_used_up(rules, seed):
    for party in (scene.party for scene in scenes(rules, seed)):
        carried = [item for each in party.adventurers for item in sheet(party, each).items]
        stashed = [item for top in party.held_by(LOOSE) for item in (top, *party.contents(top))]
        used_up = [
            item
            for item in party.items.values()
            if item.kind == ItemKind.CONSUMABLE and not item.uses
        ]
        assert sorted(item.id for item in carried + stashed + used_up) == sorted(START.party.items)


@settings(max_examples=40)
@given(RULES, SEEDS)
def test_the_pool_guard_slots_and_treasure_stay_within_their_bounds(rules, seed):
    for scene in scenes(rules, seed):
        assert 0 <= scene.pool <= MAX_POOL
        assert 0 <= scene.party.items[IDOL.id].worth <= IDOL.value
        for each in scene.party.adventurers:
            assert 0 <= each.guard <= 6
            assert len(sheet(scene.party, each).slots) <= MAX_SLOTS


@given(RULES, SEEDS, st.integers(0, MAX_POOL))
def test_a_turn_replayed_from_its_stored_rolls_comes_out_the_same(rules, seed, size):
    scene, first = replace(START, pool=size), Roller(Random(seed))
    played = take(scene, rules, first)
    assert take(scene, rules, Roller(Random(seed + 1), first.rolled)) == played
