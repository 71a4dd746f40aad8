"""Frozen values that say how a part of the game is shown. Nothing here reads the database."""
