"""The one write path: lock the campaign, apply a change, record it, and be able to undo it."""

from campaigns.journal.game import Game
from campaigns.journal.undo import InTheWay, next_steps, revert, undo
from campaigns.journal.write import Author, Repeat, locked, redraw_all, write

__all__ = [
    "Author",
    "Game",
    "InTheWay",
    "Repeat",
    "locked",
    "next_steps",
    "redraw_all",
    "revert",
    "undo",
    "write",
]
