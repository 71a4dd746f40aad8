"""Numbers that the GM names, for the crew or for each character."""

from typing import Any

from campaigns.actions.crew import crews
from campaigns.journal import Game
from campaigns.models import Character, Counter, Holding
from campaigns.models.scores import MAX_COUNT
from rules.engine.errors import Refusal


def _get(game: Game, counter_id: int) -> Counter:
    counter = game.get(Counter, counter_id)
    if counter.crew_id != crews.in_play(game).pk:
        raise Refusal("That counter belongs to an earlier crew.")
    return counter


def _announce(game: Game, counter: Counter, code: str, wording: str, **more: Any) -> None:
    public, name = not counter.private, counter.name
    crews.announce(game, f"counter.{code}", wording, public=public, counter=name, **more)


def _check(game: Game, counter: Counter) -> None:
    for other in game.all(Counter):
        rival = other is not counter and (other.crew_id, other.each) == (
            counter.crew_id,
            counter.each,
        )
        if rival and other.name.casefold() == counter.name.casefold():
            raise Refusal(f"There is a counter called {other} already.")
    most = max([counter.value, *counter.holdings.values_list("value", flat=True)])
    if counter.top and most > counter.top:
        raise Refusal(f"{counter} is at {most}, so its highest cannot be {counter.top}.")


def add(game: Game, **values: Any) -> None:
    counter = game.create(Counter(crew=crews.in_play(game), **values))
    _check(game, counter)
    game.label(f"the counter for {counter}")
    _announce(game, counter, "added", "A new counter: {counter}.", routine=True)


def edit(game: Game, counter_id: int, value: int | None = None, **changes: Any) -> None:
    counter = _get(game, counter_id)
    for name, changed in changes.items():
        setattr(counter, name, changed)
    if changes:
        game.label(f"the edit of {counter}")
        _announce(game, counter, "edited", "The counter for {counter} is edited.", routine=True)
    if value is not None:
        set_value(game, counter_id, value)
    _check(game, counter)


def remove(game: Game, counter_id: int) -> None:
    counter = _get(game, counter_id)
    counter.archived = True
    game.label(f"removing {counter}")
    _announce(game, counter, "removed", "The counter for {counter} is put away.", routine=True)


def _holder(game: Game, counter: Counter, character_id: int | None) -> Counter | Holding:
    if counter.each != bool(character_id):
        raise Refusal(
            f"{counter} is counted for {'each character' if counter.each else 'the crew'}."
        )
    if character_id is None:
        return counter
    character = game.get(Character, character_id)
    return game.tracker.watch(
        Holding.objects.get_or_create(counter=counter, character=character)[0]
    )


def set_value(game: Game, counter_id: int, value: int, character_id: int | None = None) -> None:
    counter = _get(game, counter_id)
    holder, top = _holder(game, counter, character_id), counter.top or MAX_COUNT
    if not -MAX_COUNT <= value <= top:
        raise Refusal(f"{counter} goes from −{MAX_COUNT:,} to {top:,}, not to {value:,}.")
    if value == holder.value:
        return
    game.depend_on(counter, "top")
    told: dict[str, Any] = {"was": holder.value, "now": value}
    if character_id:
        told["who"] = game.get(Character, character_id).ref
    holder.value = value
    game.label(f"the change of {counter}")
    wording = ("{who:Whose} " if counter.each else "") + "{counter}: {was} → {now}."
    _announce(game, counter, "set", wording, **told)


def adjust(game: Game, counter_id: int, by: int, character_id: int | None = None) -> None:
    now = _holder(game, _get(game, counter_id), character_id).value
    set_value(game, counter_id, now + by, character_id)


def named(game: Game, name: str) -> Counter | None:
    """One of the crew's own, such as Coin."""
    crew = crews.in_play(game)
    ours = (each for each in game.all(Counter) if each.crew_id == crew.pk and not each.each)
    return next((each for each in ours if each.name.casefold() == name.casefold()), None)


def earn(game: Game, name: str, amount: int) -> None:
    """The counter is made if the crew has none, and it stops at its top."""
    if amount:
        counter = named(game, name) or game.create(Counter(crew=crews.in_play(game), name=name))
        set_value(game, counter.pk, min(counter.value + amount, counter.top or MAX_COUNT))


def spend_coin(game: Game, amount: int) -> None:
    """A crew with no such counter keeps its Coin on paper. A secret one may go below 0."""
    if coin := named(game, "Coin"):
        if amount > coin.value and not coin.private:
            raise Refusal(f"The crew has {coin.value} Coin, and this takes {amount}.")
        set_value(game, coin.pk, coin.value - amount)
