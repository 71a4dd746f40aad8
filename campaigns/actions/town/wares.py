"""Editing the campaign's own gear list."""

from typing import Any

from campaigns.journal import Game
from campaigns.models import Ware
from rules.engine.events import Kind, say
from rules.engine.words import count, listed


def _tell(game: Game, label: str, names: list[str]) -> None:
    game.label(label)
    wording, detail = "The gear list is edited.", listed(names)
    game.log(say(Kind.CAMPAIGN, "wares", wording, public=False, detail=detail, routine=True))


def add(game: Game, lines: list[Ware]) -> None:
    """One whose name is there already takes its place."""
    new = {line.name.casefold(): line for line in lines}
    for old in game.all(Ware):
        if line := new.get(old.name.casefold()):
            old.archived, line.in_kit = True, line.in_kit or old.in_kit
    game.create_all(list(new.values()))
    _tell(game, f"{count(len(new), 'line')} of the gear list", [each.name for each in new.values()])


def edit(game: Game, ware_id: int, **changes: Any) -> None:
    ware = game.get(Ware, ware_id)
    for field, value in changes.items():
        setattr(ware, field, value)
    if changes:
        _tell(game, f"the edit of {ware}", [ware.name])
