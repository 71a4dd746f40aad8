"""A campaign's own Friction Events table. With none, it plays by the shared one."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaigns.actions import edits
from campaigns.actions.crew import crews
from campaigns.journal import Game
from campaigns.models import OwnOperation
from rules.engine.crew.action_roll import Result
from rules.engine.errors import Refusal
from rules.models import Operation


def _announce(game: Game, label: str, wording: str, **values: Any) -> None:
    game.label(label)
    crews.announce(game, "friction_table.edited", wording, public=False, routine=True, **values)


def _claim_name(game: Game, name: str, but: int | None = None) -> None:
    for other in game.all(OwnOperation):
        if other.pk != but and other.name.casefold() == name.casefold():
            raise Refusal(f"The table has {other} already.")


def replace(game: Game, types: Iterable[Mapping[str, Any]]) -> None:
    for old in game.all(OwnOperation):
        old.archived = True
    for values in types:
        game.create(OwnOperation(**values))
    whose = "its own" if game.all(OwnOperation) else "the shared"
    wording = f"The campaign now plays by {whose} Friction Events table."
    _announce(game, "the change of table", wording)


def copy(game: Game) -> None:
    if game.all(OwnOperation):
        raise Refusal("This campaign has its own table already.")
    replace(game, [each.contents() for each in Operation.objects.all()])


def add(game: Game, **values: Any) -> None:
    if not game.all(OwnOperation):
        copy(game)
    _claim_name(game, values["name"])
    name = game.create(OwnOperation(**values)).name
    _announce(game, f"adding {name}", "A new operation type: {name}.", name=name)


def edit(game: Game, operation_id: int, effects: Mapping[str, Any], **changes: Any) -> None:
    """Takes only what was changed. An effect of None is taken off its cell."""
    operation = game.get(OwnOperation, operation_id)
    _claim_name(game, changes.get("name", operation.name), operation_id)
    for name, value in changes.items():
        old = getattr(operation, name)
        setattr(operation, name, edits.fitted(operation, name, value))
        if name != "name" and name not in effects:
            operation.follow_rewording(Result(name), old)
    merged = {**operation.effects, **effects}
    operation.effects = {result: effect for result, effect in merged.items() if effect}
    if changes or effects:
        wording = "The Friction events of {name} are edited."
        _announce(game, f"the edit of {operation}", wording, name=operation.name)


def remove(game: Game, operation_id: int) -> None:
    operation = game.get(OwnOperation, operation_id)
    if len(game.all(OwnOperation)) == 1:
        raise Refusal("A table needs one operation type at least.")
    operation.archived = True
    wording = "An operation type is removed: {name}."
    _announce(game, f"removing {operation}", wording, name=operation.name)
