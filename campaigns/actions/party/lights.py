"""A light is a timer that can be put out, relit and handed over."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.actions.party import timers
from campaigns.journal import Game
from campaigns.models import Character, Timer
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone
from rules.engine.expedition.scene import Light
from rules.engine.party import ItemKind, Party, Status, Wear
from rules.engine.words import duration


def _get(game: Game, timer_id: int) -> Timer:
    timer = game.get(Timer, timer_id)
    if not timer.is_light:
        raise Refusal(f"That timer is not a light: {timer}.")
    return timer


def _from_now(game: Game) -> None:
    """Taken back after time has passed, this would leave the light with the wrong time."""
    if expedition := game.campaign.expedition:
        game.depend_on(expedition, "seconds")


def put_out(game: Game, timer_id: int) -> None:
    timer = _get(game, timer_id)
    if timer.paused:
        raise Refusal(f"Already out: {timer}.")
    _from_now(game)
    game.label(f"putting out {timer}")
    game.log(_out(timer, routine=True))


def _out(timer: Timer, **more: object) -> Event:
    timer.paused = True
    return timers.event(
        timer, "light.out", "Out: {name}.", detail=f"{duration(timer.left)} left", **more
    )


def relight(game: Game, timer_id: int) -> None:
    timer = _get(game, timer_id)
    if not timer.paused:
        raise Refusal(f"Already lit: {timer}.")
    if timer.item and timer.item.wear != Wear.SOUND:
        raise Refusal(f"{timer.item.wear.title()}: {timer}. Repair comes first.")
    holder: Character | None = timer.character
    if holder and game.get(Character, holder.pk).status != Status.PRESENT:
        raise Refusal(f"{holder} is not with the party. Hand the light to someone who is.")
    timer.paused = False
    _from_now(game)
    game.label(f"relighting {timer}")
    detail = f"{duration(timer.left)} left"
    game.log(timers.event(timer, "light.relit", "Lit again: {name}.", detail=detail, routine=True))


def correct(game: Game, timer_id: int, left: int) -> None:
    """Any timer's time."""
    timer = game.get(Timer, timer_id)
    timer.left, timer.seconds = left, max(left, timer.seconds)
    game.label(f"the time of {timer}")
    wording = "{name} will last {lasts}."
    game.log(timers.event(timer, "timer.corrected", wording, routine=True, lasts=duration(left)))


def hand_over(game: Game, timer_id: int, character_id: int) -> None:
    """One burning torch, without the bundle that it came from."""
    timer, receiver = _get(game, timer_id), game.get(Character, character_id)
    if timer.item and timer.item.kind != ItemKind.CONSUMABLE:
        raise Refusal(f"Hand over the {timer.item} itself, and its light goes with it.")
    if timer.character and timer.character.group_id != receiver.group_id:
        raise Refusal(f"{receiver} is with another group.")
    wording, to = "Handed to {to}: {name}.", receiver.ref
    game.log(timers.event(timer, "light.handed", wording, routine=True, to=to))
    game.label(f"handing over {timer}")
    _hold(game, timer, character_id)


def _hold(game: Game, timer: Timer, character_id: int | None) -> None:
    timer.character = holder = game.get(Character, character_id) if character_id else None
    if timer.item:
        timer.name = f"{holder}’s {timer.item}" if holder else timer.item.name


def of_item(game: Game, item_id: int) -> list[Timer]:
    return [timer for timer in game.all(Timer) if timer.is_light and timer.item_id == item_id]


def follow(game: Game, before: Party) -> None:
    """A lamp's light goes with the lamp. A burning torch is apart from its bundle."""
    now = game.party
    for timer in (each for each in game.all(Timer) if each.is_light):
        lamp = before.items.get(timer.item_id or 0)
        if lamp is None or lamp.kind == ItemKind.CONSUMABLE:
            continue
        if lamp.id not in now.items:
            timer.archived = True
        elif (carrier := now.carrier(now.items[lamp.id])) != before.carrier(lamp):
            _hold(game, timer, carrier.id if carrier else None)


def leave_with(game: Game, character: Character) -> None:
    """Someone who is no longer with the party lights nothing for it."""
    is_gone = character.archived or character.status != Status.PRESENT
    for timer in game.all(Timer):
        if is_gone and timer.burning and timer.character_id == character.pk:
            game.log(_out(timer, routine=True))


def burning(game: Game) -> tuple[Light, ...]:
    """The party's. A light that only the GM sees is not among them."""
    lit = (
        each for each in game.all(Timer) if each.burning and not (each.private or each.is_set_down)
    )
    return tuple(Light(each.pk, each.name, each.left, tuple(timers.about(each))) for each in lit)


def burn(game: Game, lights: Iterable[Light]) -> None:
    """Takes the engine's answer to `burning`."""
    for light in lights:
        timer = game.get(Timer, light.id)
        timer.left, timer.archived = light.left, not light.left


def after_mishaps(game: Game, events: list[Event]) -> list[Event]:
    """The same events, with each mishap on something that burns followed by its going out."""
    told = []
    for event in events:
        told.append(event)
        if event.kind == Kind.INVENTORY and event.item_id:
            lit = (each for each in of_item(game, event.item_id) if each.burning)
            held = [each for each in lit if each.character_id == event.character_id]
            told += [replace(_out(each, tone=Tone.HARM), key=event.key) for each in held]
    return told
