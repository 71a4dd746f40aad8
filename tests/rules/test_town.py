import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import clock, town
from rules.engine.party import Item, ItemKind

amounts = st.integers(0, 5000)


@pytest.mark.parametrize(
    ("hour", "dusk", "dawn", "night"),
    [
        (17, 18, 6, False),
        (18, 18, 6, True),
        (29, 18, 6, True),
        (30, 18, 6, False),
        (2, 1, 4, True),
        (0, 1, 4, False),
        (5, 5, 5, False),
    ],
)
def test_ruling_night_runs_from_dusk_to_dawn(hour, dusk, dawn, night):
    assert clock.is_night(hour * clock.HOUR, dusk, dawn) is night


def test_ruling_treasure_sells_for_its_present_value_and_gear_for_half_rounded_down():
    chalice = Item(id=1, name="Chalice", kind=ItemKind.TREASURE, value=255, worth=229)
    torches = Item(id=2, name="Torches", kind=ItemKind.CONSUMABLE, uses=1, max_uses=3)
    assert town.sale_price(chalice, 1000) == 229
    assert town.sale_price(Item(id=3, name="Rope"), 5) == 2
    assert (town.sale_price(torches, 12), town.refill_price(torches, 10)) == (2, 7)


@given(amounts, st.integers(0, 9), amounts, amounts)
def test_ruling_a_split_gives_equal_whole_shares_and_loses_no_coin(takings, shares, owed, kept):
    split = town.split(takings, shares, owed=owed, kept=kept)
    assert split.repaid + split.each * shares + split.to_purse == takings
    assert min(split) >= 0
    assert not shares or split.to_purse < kept + shares


@given(amounts, amounts, st.lists(amounts, max_size=6))
def test_ruling_nobodys_coins_go_below_0_and_a_shortfall_is_owed(due, purse, pockets):
    paid = town.pay(due, purse, pockets)
    assert paid.from_purse + sum(paid.chipped_in) + paid.owed == due
    assert all(0 <= part <= had for part, had in zip(paid.chipped_in, pockets, strict=True))
    assert paid.owed == max(0, due - purse - sum(pockets))


def test_gear_that_no_shop_lists_sells_by_its_value():
    sword = Item(id=1, name="Jeweled sword", value=80)
    assert (town.sale_price(sword, 0), town.sale_price(sword, 10)) == (40, 5)
