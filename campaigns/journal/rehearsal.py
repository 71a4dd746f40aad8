"""A preview is the real action, run and not kept."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.journal.game import Game
from campaigns.models import Campaign, Entry


@contextmanager
def rehearse(campaign: Campaign) -> Iterator[Game]:
    """Its dice are not those that will fall, so show only the events that rest on none."""
    with transaction.atomic():
        campaign = Campaign.objects.in_play().get(pk=campaign.pk)
        game = Game(campaign, Entry(campaign=campaign))
        game.is_rehearsal = True
        yield game
        game.validate()
        transaction.set_rollback(True)
