"""Game state in Django admin. An edit goes through the journal; history cannot be edited at all."""

from campaigns.admin import campaign, crew, fights, history, party, pins

__all__ = ["campaign", "crew", "fights", "history", "party", "pins"]
