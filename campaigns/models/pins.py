from django.db import models

from campaigns.models.journal import State
from rules.models import Environment, Table


class Pin(State):
    """A table that is one tap away, everywhere or in one environment."""

    LIMIT = 100

    # A pin outlasts what it points to, so that undoing a deletion brings it into view again.
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True)
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, blank=True)
    everywhere = models.BooleanField(default=True)

    def __str__(self) -> str:
        return str(self.table or "a deleted table")
