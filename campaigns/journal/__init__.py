"""The one write path: lock the campaign, apply a change, record it, and be able to undo it."""

from campaigns.journal.game import Game
from campaigns.journal.obstacles import UndoBlocked
from campaigns.journal.rehearsal import rehearse
from campaigns.journal.replay import change, play, replayable
from campaigns.journal.undo import next_steps, revert, undo, undo_whole
from campaigns.journal.write import Author, Repeat, Stale, all_changed, locked, redraw_all, write

__all__ = [
    "Author",
    "Game",
    "Repeat",
    "Stale",
    "UndoBlocked",
    "all_changed",
    "change",
    "locked",
    "next_steps",
    "play",
    "redraw_all",
    "rehearse",
    "replayable",
    "revert",
    "undo",
    "undo_whole",
    "write",
]
