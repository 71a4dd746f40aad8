"""A condition does nothing until the GM gives it an effect."""

import pytest

from campaigns.actions.expedition import turns
from campaigns.models import Foe
from campaigns.presenters import player
from rules.engine.errors import Refusal
from rules.engine.expedition.breather import Plan
from tests.campaigns.fights.helpers import bring, weapon
from tests.campaigns.helpers import set_number


@pytest.fixture
def table(cast):
    table = cast.stair
    table.do("peril")
    table.do("add-conditions", table.character("Isolde"), conditions="cold")
    return table


def define(table, **effects):
    table.do("condition", name="Cold", **{"cleared_by": "breather"} | effects)


def card(table):
    return player.tabletop(table.campaign).card(table.character("Isolde").pk)


def breather(table, **plan):
    table.act(turns.take_breather, "turn", [Plan(table.character("Isolde").pk, **plan)])


def test_it_fills_a_slot_and_the_sheet_says_what_clears_it(cast, table):
    was = card(table).sheet.filled
    define(table, fills_slot="on", description="Teeth chatter.")
    assert card(table).sheet.filled == was + 1
    assert "Teeth chatter. Fills a slot; cleared by a breather’s action." in cast.isolde.text(
        "sheet"
    )
    isolde, free = table.character("Isolde"), card(table).sheet.usable - was - 1
    table.do("gear-list", isolde, text="\n".join(f"Stone {chr(65 + n)}" for n in range(free)))
    assert card(table).sheet.burden == "no free slot"
    table.refused("no room", "gear-list", isolde, text="Pebble")
    table.do("condition", name="Cold", forget="on")
    assert card(table).sheet.burden == ""


def test_it_stops_guard_until_a_week_in_town_clears_it(table):
    define(table, stops_guard="on", cleared_by="week")
    set_number(table, "Isolde", "guard", 0)
    breather(table, ration_id=table.item(None, "Rations").pk)
    with pytest.raises(Refusal, match="does not end"):
        breather(table, clear="cold")
    table.do("rest"), table.do("end")
    table.do("days", days=6, upkeep=0)
    assert (card(table).guard, card(table).conditions) == (0, ("cold",))
    table.do("days", days=1, upkeep=0)
    assert (card(table).guard > 0, card(table).conditions) == (True, ())


@pytest.mark.parametrize("cure", ["meal", "night"])
def test_what_clears_it_brings_guard_too(table, cure):
    define(table, stops_guard="on", cleared_by=cure)
    set_number(table, "Isolde", "guard", 0)
    breather(table, ration_id=table.item(None, "Rations").pk)
    assert bool(card(table).conditions) == (cure == "night") == (not card(table).guard)
    table.do("rest")
    assert (card(table).guard > 0, card(table).conditions) == (True, ())


def test_it_impairs_attacks(table):
    define(table, impairs_attacks="on")
    bring(table)
    table.do("attack", weapon=weapon(table, "Isolde", "Knife"), target=f"f{Foe.objects.first().pk}")
    assert (
        next(each for each in table.events() if each.code.startswith("attack")).detail[:2] == "d4"
    )


def test_it_has_one_save_take_the_worse_of_two_dice(table):
    define(table, worsens_save="save2")
    for field in ("save1", "save2"):
        table.do("save", table.character("Isolde"), field=field)
        rolls = table.campaign.entries.latest("id").replay["rolls"]
        assert (len(rolls), table.events()[0].shown) == (int(field[-1]), max(rolls.values()))
