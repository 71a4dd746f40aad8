"""Scores, Downtime and clocks."""
