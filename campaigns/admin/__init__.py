"""Game state in Django admin. An edit goes through the journal; history cannot be edited at all."""

from campaigns.admin import remaining

__all__ = ["remaining"]
