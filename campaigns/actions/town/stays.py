"""Between expeditions: the haul is sold, and days pass."""

from dataclasses import replace
from typing import Any

from campaigns.actions.party import money, timers
from campaigns.actions.town import shopping
from campaigns.journal import Game
from campaigns.models import Character, Item, Timer
from rules.engine import clock, dice, town
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.engine.party import MAX_VALUE, Role, Status, Wear, mishaps
from rules.engine.words import count

# By then everyone has all but surely rolled their best.
_MOST_NIGHTS_ROLLED = 60


def _tell(game: Game, kind: Kind, code: str, wording: str, **values: Any) -> None:
    game.log(say(kind, code, wording, public=True, **values))


def sell_and_split(
    game: Game,
    item_ids: list[int],
    character_ids: list[int],
    kept: int = 0,
    with_purse: bool = False,
) -> None:
    """`kept` goes to the purse before the shares. `with_purse` shares out what it holds too."""
    campaign, takings = game.campaign, _sell(game, item_ids)
    if with_purse:
        takings += (shared := campaign.purse)
        money.move(game, None, -shared)
    if not takings:
        raise Refusal("There is nothing to share out.")
    split = town.split(takings, len(character_ids), owed=money.repay(game, takings), kept=kept)
    money.move(game, None, split.to_purse)
    for pk in character_ids:
        money.move(game, pk, split.each)
    wording = ("{each} each for {who}. " if split.each else "") + "The purse holds {purse}."
    who = [game.get(Character, pk).ref for pk in character_ids]
    detail = f"{split.repaid} repaid" if split.repaid else ""
    told = {"who": who, "each": split.each, "purse": campaign.purse}
    _tell(game, Kind.GEAR, "split", wording, detail=detail, **told)
    game.label("the sale")


def _sell(game: Game, item_ids: list[int]) -> int:
    sold = [game.get(Item, pk).as_value() for pk in item_ids]
    named = [game.party.ref(item) for item in sold]
    takings = shopping.part_with(game, sold)
    if sold:
        wording = "Sold for {takings}: {items}."
        _tell(game, Kind.GEAR, "item.sold", wording, items=named, takings=takings)
    return takings


def spend_days(
    game: Game, days: int, upkeep: int, repair_ids: list[int], chip_in: bool = False
) -> None:
    campaign = game.campaign
    if campaign.expedition_id or not campaign.has_expedition:
        raise Refusal("Days are spent in town, between expeditions.")
    game.depend_on(campaign, "expedition_id")
    since, is_week = campaign.now, town.completes_a_week(campaign.days_in_town, days)
    campaign.clock, campaign.upkeep = clock.morning_after(since, days), upkeep
    campaign.days_in_town += days
    wording, passed, now = (
        "{passed} in town. It is {now}.",
        count(days, "day"),
        clock.label(campaign.now),
    )
    _tell(game, Kind.EXPEDITION, "town.days", wording, passed=passed, days=days, now=now)
    company = [each for each in game.all(Character) if each.status == Status.PRESENT]
    for character in company:
        if character.role != Role.BEAST:
            _recover(game, character, days, is_week=is_week)
    timers.follow_conditions(game)
    game.log(*timers.count_down(game.all(Timer), campaign.now - since))
    _repair(game, repair_ids, days)
    _settle_up(game, company, days, chip_in=chip_in)
    game.label(f"the {passed} in town")


def _recover(game: Game, character: Character, days: int, *, is_week: bool) -> None:
    roller, was, party = game.roller().at(f"guard/{character.pk}"), character.guard, game.party
    who, had = party.characters[character.pk], character.conditions
    ended = had if is_week else party.cleared_by(who, "meal", "night")
    character.conditions = [name for name in had if name not in ended]
    is_stopped = any(each.stops_guard for each in party.ailing(character.as_value()))
    nights = range(0 if is_stopped else min(days, _MOST_NIGHTS_ROLLED))
    rolled = (roller.total(str(night), dice.parse(character.guard_dice)) for night in nights)
    character.guard = max([was, *rolled])
    game.depend_on(character, "guard")
    gains = [f"Guard {was} → {character.guard}"] if character.guard > was else []
    if is_week:
        for field, name, current, maximum in character.saves(game.campaign.save_names):
            if current < maximum:
                setattr(character, field, maximum)
                gains.append(f"{name} {current} → {maximum}")
    gains += [f"no longer {condition}" for condition in ended]
    if gains:
        told = {"who": character.ref, "gains": ", ".join(gains), "tone": Tone.CALM, "routine": True}
        _tell(game, Kind.BREATHER, "town.recovered", "{who} rests: {gains}.", **told)


def _repair(game: Game, item_ids: list[int], days: int) -> None:
    """Broken gear takes a day of someone's. What is only damaged is seen to in passing."""
    party = game.party
    worn = {item.id: item for item in party.within_reach if item.wear != Wear.SOUND}
    if not all(pk in worn for pk in item_ids):
        raise Refusal("Something that was to be repaired no longer needs it.")
    broken, hands = sum(worn[pk].wear == Wear.BROKEN for pk in item_ids), len(party.adventurers)
    if broken > days * hands:
        raise Refusal(
            f"{count(broken, 'broken thing')} take a downtime action each, and there is time for "
            f"{days * hands}. Stay longer, or repair fewer."
        )
    for pk in item_ids:
        party, event = mishaps.repair(party, worn[pk], downtime=True)
        game.log(replace(event, routine=True))
    game.party = party


def _settle_up(game: Game, company: list[Character], days: int, *, chip_in: bool) -> None:
    campaign = game.campaign
    heroes = [each for each in company if each.role == Role.HERO]
    bill = town.bill(days, campaign.upkeep, len(heroes), [each.wage for each in company])
    if not (due := bill.total + campaign.owed):
        return
    payers = heroes if chip_in else []
    paid = town.pay(due, campaign.purse, [each.coins for each in payers])
    money.move(game, None, -paid.from_purse)
    campaign.owed = min(paid.owed, MAX_VALUE)
    game.depend_on(campaign, "purse", "owed")
    for character, coins in zip(payers, paid.chipped_in, strict=True):
        money.move(game, character.pk, -coins)
    parts = [f"{paid.from_purse} from the purse"] if paid.from_purse else []
    parts += [f"{n} from {who}" for who, n in zip(payers, paid.chipped_in, strict=True) if n]
    wording = "Wages and upkeep come to {total}" + (
        ", on top of {before} owed." if due > bill.total else "."
    )
    if paid.owed:
        wording += " The party owes {owed}."
    told = {
        "total": bill.total,
        "before": due - bill.total,
        "owed": paid.owed,
        "payers": [each.ref for each in payers],
    }
    _tell(game, Kind.GEAR, "town.paid", wording, detail=" · ".join(parts), **told)
