from typing import Any

from campaigns.actions.crew import counters, crews
from campaigns.journal import Game
from campaigns.models import Debt
from rules.engine.errors import Refusal
from rules.engine.events import Tone


def add(game: Game, **values: Any) -> None:
    debt = game.create(Debt(crew=crews.in_play(game), **values))
    game.label(f"the debt to {debt}")
    _tell(game, debt)


def _tell(game: Game, debt: Debt) -> None:
    wording = (
        "The crew owes {name} {amount} Coin." if debt.amount else "The debt to {name} is cleared."
    )
    tone = Tone.PLAIN if debt.amount else Tone.CALM
    crews.announce(game, "debt", wording, tone=tone, name=debt.name, amount=debt.amount)


def edit(game: Game, debt_id: int, **changes: Any) -> None:
    debt = game.get(Debt, debt_id)
    for name, value in changes.items():
        setattr(debt, name, value)
    if changes:
        game.label(f"the edit of the debt to {debt}")
        _tell(game, debt)


def pay(game: Game, debt_id: int, amount: int) -> None:
    """No more than is owed."""
    debt = game.get(Debt, debt_id)
    if not (amount := min(amount, debt.amount)):
        raise Refusal(f"The debt to {debt} is cleared already.")
    counters.spend_coin(game, amount)
    debt.amount -= amount
    _tell(game, debt)


def remove(game: Game, debt_id: int) -> None:
    debt = game.get(Debt, debt_id)
    debt.archived = True
    game.label(f"putting away the debt to {debt}")


def restructure(game: Game, debt_id: int, amount: int, how: str) -> None:
    """On the strength of a debt that is cleared."""
    remove(game, debt_id)
    crews.restructure(game, amount, how)
