"""The day and hour, and who has gone hungry."""

from campaigns.actions.party import characters
from campaigns.journal import Game
from campaigns.models import Character, Event, Expedition
from rules.engine import clock, events
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.engine.party import MAX_VALUE, Status, food

_USUAL_HUNGER = "Hungry"


def set_time(game: Game, moment: int) -> None:
    """No time passes: nothing burns down, and nobody goes hungry."""
    campaign = game.campaign
    if clock.label(moment) == clock.label(campaign.now):
        return
    was, days = clock.label(campaign.now), clock.day(moment) - clock.day(campaign.now)
    campaign.clock += moment - campaign.now
    for character in game.all(Character):
        character.fed_day = max(0, character.fed_day + days)
    if campaign.expedition:
        game.depend_on(campaign.expedition, "seconds")
    game.label("the change of time")
    wording, now = "It is now {now}.", clock.label(moment)
    game.log(say(Kind.EXPEDITION, "time.set", wording, public=True, routine=True, was=was, now=now))


def feed(game: Game, character_ids: list[int]) -> None:
    for pk in character_ids:
        game.get(Character, pk).fed_day = clock.day(game.campaign.now)


def name_the_unfed(game: Game, expedition: Expedition, since: int) -> list[events.Event]:
    """If a day has ended since that moment."""
    ended = clock.day(game.campaign.now) - 1
    if ended < clock.day(since):
        return []
    eaters = (game.get(Character, each.id) for each in game.party.adventurers)
    if not (
        unfed := [
            each.ref for each in eaters if food.missed(each.fed_day, since, game.campaign.now)
        ]
    ):
        return []
    order = expedition.environment.grind_order if expedition.environment else None
    event = say(
        Kind.BREATHER,
        "unfed",
        "Day {day} ends. Unfed: {who}.",
        public=True,
        tone=Tone.HARM,
        who=unfed,
        day=ended,
        condition=next(iter(order.value() if order else ()), _USUAL_HUNGER),
    )
    return [event]


def run_up_wages(game: Game, since: int) -> list[events.Event]:
    """For each day that has ended on the road. They are due in town."""
    ended = clock.day(game.campaign.now) - clock.day(since)
    paid = [each for each in game.all(Character) if each.status == Status.PRESENT] if ended else []
    if not (wages := ended * sum(each.wage for each in paid)):
        return []
    game.campaign.owed = min(MAX_VALUE, game.campaign.owed + wages)
    wording, owed = "Wages of {wages} are due in town. The party owes {owed}.", game.campaign.owed
    return [say(Kind.GEAR, "wages", wording, public=True, routine=True, wages=wages, owed=owed)]


def starve(game: Game, event_id: int) -> None:
    """Give those whom that event named the condition that it offered."""
    event = Event.objects.get(entry__campaign=game.campaign, pk=event_id)
    if event.code != "unfed" or not event.entry.standing:
        raise Refusal("Nobody went unfed there.")
    named = {event.character_id, *event.others.values_list("character", flat=True)}
    for character in game.all(Character):
        if character.pk in named and character.status == Status.PRESENT:
            characters.add_conditions(
                game, character.pk, str(event.values.get("condition", _USUAL_HUNGER))
            )
    if not game.events:
        raise Refusal("They have that condition already.")
    game.tracker.watch(event).values = event.values | {"used": "marked"}
    game.label("the hunger")
