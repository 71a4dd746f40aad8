"""Closing, reopening and deleting a GM's account."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns import journal
from campaigns.actions import campaigns
from campaigns.actions.people import gms
from campaigns.bulk.batches import paced
from campaigns.models import Campaign
from campaigns.models.paths import campaigns_using
from rules import linking
from rules.engine.errors import Refusal
from rules.engine.words import listed
from rules.models import Creature, Environment, GrindOrder, Owned, Table
from rules.storage import Library

_KINDS: tuple[type[Owned], ...] = (Environment, Table, GrindOrder, Creature)
_AT_ONCE = 20


@transaction.atomic
def close(user: User) -> None:
    """They cannot sign in. Nothing is deleted, and their campaigns play on."""
    _keep_an_admin(user)
    User.objects.filter(pk=user.pk).update(is_active=False)
    _tell_their_tables(user)


@transaction.atomic
def reopen(user: User) -> None:
    User.objects.filter(pk=user.pk).update(is_active=True)
    _tell_their_tables(user)


def delete(user: User, heirs: Mapping[int, User | None], library_heir: User | None) -> None:
    """`heirs` has a new owner for each of their campaigns, by its id, or None to delete it."""
    _hand_on(user, heirs, library_heir)
    # The rest is nobody's by now, and goes a little at a time so that other tables play on.
    for campaign in Campaign.hidden.filter(owner=user):
        campaigns.delete_for_good(campaign)
    for rows in library(user):
        for batch in paced(list(rows.values_list("pk", flat=True)), _AT_ONCE):
            rows.filter(pk__in=batch).delete()
    User.objects.filter(pk=user.pk).delete()


def library(user: User) -> list[QuerySet[Owned]]:
    """A list of rows for each kind, each before those that it refers to."""
    return [kind.objects.filter(owner=user) for kind in _KINDS]


def using_library(user: User) -> QuerySet[Campaign]:
    """The campaigns that hold anything of their library, but for their own deleted ones."""
    using = campaigns_using(owner=user).filter(Q(hidden_at=None) | ~Q(owner=user))
    return using.select_related("owner").order_by("name")


def _leave_library(user: User, heir: User | None) -> None:
    """Whole or not at all, since its parts refer to one another."""
    if heir:
        linking.keep_apart(Library(user), heir)
        for rows in library(user):
            rows.update(owner=heir)
    elif names := [campaign.name for campaign in using_library(user)]:
        raise Refusal(f"{user}’s library is used in {listed(names)}. Choose who gets it.")


def _keep_an_admin(user: User) -> None:
    # Locked, so that two admins who close each other at once leave one.
    admins = User.objects.filter(is_active=True, is_staff=True, is_superuser=True).order_by("pk")
    if list(admins.select_for_update(no_key=True)) == [user]:
        raise Refusal(f"{user} is this server’s only admin. Make another GM a superuser first.")


def _tell_their_tables(user: User) -> None:
    for campaign in Campaign.objects.filter(gms=user).order_by("pk"):
        with journal.locked(campaign, revoking=True):
            pass


@transaction.atomic
def _hand_on(user: User, heirs: Mapping[int, User | None], library_heir: User | None) -> None:
    close(user)
    owned = list(Campaign.objects.filter(owner=user).order_by("pk"))
    for campaign in owned:
        if campaign.pk not in heirs:
            raise Refusal(f"{user} has a new campaign, {campaign}. Choose what becomes of it.")
        if (heir := heirs[campaign.pk]) is None:
            campaigns.delete(campaign)
        elif heir != library_heir:
            gms.make_owner(campaign, heir)
    _leave_library(user, library_heir)
    # These need no copies, now that their new owner has the library itself.
    for campaign in owned:
        if library_heir and heirs[campaign.pk] == library_heir:
            gms.make_owner(campaign, library_heir)
