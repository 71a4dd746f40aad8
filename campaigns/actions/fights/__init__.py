"""Encounters, attacks, saves and traps."""
