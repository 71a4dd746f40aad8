"""Two campaigns that are ready to play, made by the same actions as any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import journal
from campaigns.actions import campaigns
from campaigns.actions.samples import drowned_stair, long_haul
from campaigns.journal import Game
from campaigns.models import Campaign
from rules.models import CrewRuleset, Ruleset

_OPENINGS = ("expedition.begun", "crew.founded")


@transaction.atomic
def create(owner: User) -> None:
    if crew_ruleset := CrewRuleset.objects.first():
        with _sample(owner, name="The Long Haul", crew_ruleset=crew_ruleset) as game:
            long_haul.set_up(game)
            long_haul.set_the_scene(game)
    if ruleset := Ruleset.objects.first():
        with _sample(owner, name="The Drowned Stair", ruleset=ruleset) as game:
            drowned_stair.set_up(game)
            drowned_stair.set_the_scene(game)


@contextmanager
def _sample(owner: User, **values: Any) -> Iterator[Game]:
    campaign: Campaign = campaigns.create(owner, **values)
    with journal.write(campaign, journal.Author(owner.username)) as game:
        yield game
        # The table opens on the scene, and not on who was given what.
        for event in game.events:
            event.routine = event.code not in _OPENINGS
        game.label("the sample campaign")
    # One Undo too many should not empty the table.
    campaign.entries.update(changes=None)
