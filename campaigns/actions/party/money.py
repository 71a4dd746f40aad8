"""Coins: a character's, or with no character the party's purse. Neither goes below 0."""

from typing import Any

from campaigns.journal import Game
from campaigns.models import Character
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.party import MAX_VALUE, Role
from rules.engine.words import count


def holder(game: Game, character_id: int | None) -> Character | None:
    """Whose pocket it is. A beast has none, so the purse stands in."""
    character = game.get(Character, character_id) if character_id else None
    return None if character and character.role == Role.BEAST else character


def move(game: Game, character_id: int | None, amount: int) -> None:
    """Add to them, or with a negative amount take from them, and say nothing."""
    character = holder(game, character_id)
    who = character.name if character else "The purse"
    had = character.coins if character else game.campaign.purse
    if had + amount < 0:
        raise Refusal(f"{who} has only {count(had, 'coin')}, which is {-amount - had:,} too few.")
    if had + amount > MAX_VALUE:
        raise Refusal(f"{who} can hold {MAX_VALUE:,} coins at most.")
    if character:
        character.coins += amount
    else:
        game.campaign.purse += amount


def repay(game: Game, takings: int) -> int:
    """What is owed comes out of any takings first. Returns how much that is."""
    repaid = min(takings, game.campaign.owed)
    game.campaign.owed -= repaid
    game.depend_on(game.campaign, "owed")
    return repaid


def gain(game: Game, character_id: int | None, amount: int) -> None:
    """Coins that are found."""
    move(game, character_id, amount)
    who = character.ref if (character := holder(game, character_id)) else "The purse"
    wording, coins = "{who} gains {coins}.", count(amount, "coin")
    game.label(f"adding {coins}")
    game.log(
        say(Kind.GEAR, "coins.found", wording, public=True, who=who, coins=coins, amount=amount)
    )


def correct(game: Game, **changes: int) -> None:
    """Set the `purse`, or what is `owed`."""
    campaign = game.campaign
    for field, value in changes.items():
        setattr(campaign, field, value)
    if changes:
        game.label("the purse’s correction")
        wording = "The purse holds {purse}" + (
            ", and the party owes {owed}." if campaign.owed else "."
        )
        values: dict[str, Any] = {"purse": campaign.purse, "owed": campaign.owed}
        game.log(say(Kind.GEAR, "purse.set", wording, public=True, routine=True, **values))
