"""Keeping tables one tap away."""

from campaigns.actions.library import table_rolls
from campaigns.journal import Game
from campaigns.models import Pin
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.models import Environment, Table


def pin(game: Game, table: Table, environment: Environment | None = None) -> None:
    """With no environment it is pinned everywhere. The one kind of pin replaces the other."""
    for old in (each for each in game.all(Pin) if each.table_id == table.pk):
        if old.everywhere if environment is None else old.environment_id == environment.pk:
            raise Refusal(f"{table} is pinned there already.")
        old.archived = old.everywhere or environment is None
    game.create(Pin(table=table, environment=environment, everywhere=environment is None))
    where = f"in {environment}" if environment else "everywhere"
    game.label(f"pinning {table}")
    _tell(game, "table.pinned", "Pinned {where}: {table}.", table=table.name, where=where)


def unpin(game: Game, pin_id: int) -> None:
    row = game.get(Pin, pin_id)
    row.archived = True
    game.label(f"unpinning {row}")
    _tell(game, "table.unpinned", "Unpinned: {table}.", table=str(row))


def roll(game: Game, pin_id: int) -> None:
    """Any of the campaign's GMs may, as they may roll its environment's tables."""
    if (table := game.get(Pin, pin_id).table) is None:
        raise Refusal("That table has been deleted.")
    table_rolls.roll_stored(game, table.pk)


def _tell(game: Game, code: str, wording: str, *, table: str, where: str = "") -> None:
    game.log(
        say(Kind.CAMPAIGN, code, wording, public=False, routine=True, table=table, where=where)
    )
