"""Whom a crew deals with, and whom it owes."""

from django.db import models

from campaigns.models.journal import State
from campaigns.models.scores import MAX_COUNT
from rules.engine.crew import factions
from rules.engine.crew.cycle import MAX_TIER
from rules.fields import between
from rules.importers.factions import MAX_FACTIONS, MAX_NAME


class Faction(State):
    LIMIT = MAX_FACTIONS

    name = models.CharField(max_length=MAX_NAME)
    tier = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_TIER))
    status = models.SmallIntegerField(
        default=0,
        choices=[(n, f"{factions.shown(n)}: {factions.standing(n)}") for n in range(3, -4, -1)],
    )
    revealed = models.BooleanField("players know of it", default=False)
    page = models.ForeignKey("Page", models.SET_NULL, null=True, blank=True, related_name="+")
    # Public Relations has gone well, and the GM has yet to grant or refuse +1 status.
    courted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def standing(self) -> str:
        return factions.standing(self.status)


class Debt(State):
    LIMIT = 200

    crew = models.ForeignKey("Crew", models.CASCADE, related_name="debts")
    name = models.CharField("owed to", max_length=MAX_NAME, help_text="Players see it.")
    # At 0 it is cleared, and stays until the GM restructures or puts it away.
    amount = models.PositiveSmallIntegerField(
        "Coin owed", default=1, validators=between(0, MAX_COUNT)
    )

    def __str__(self) -> str:
        return self.name
