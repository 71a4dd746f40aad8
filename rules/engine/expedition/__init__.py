"""Turns, the check, rest and the way home."""
