"""Closing, reopening and deleting a GM's account."""

from collections.abc import Iterator, Mapping

from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model, ProtectedError, Q, QuerySet, RestrictedError

from campaigns import journal
from campaigns.actions import campaigns
from campaigns.actions.people import gms
from campaigns.bulk import purging
from campaigns.models import Campaign
from campaigns.models.paths import path_to_campaign
from rules.engine.errors import Refusal
from rules.engine.words import listed
from rules.models import Owned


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


@transaction.atomic
def delete(user: User, heirs: Mapping[int, User | None], library_heir: User | None) -> None:
    """`heirs` has a new owner for each of their campaigns, by its id, or None to delete it."""
    close(user)
    for campaign in Campaign.objects.filter(owner=user).order_by("pk"):
        if campaign.pk not in heirs:
            raise Refusal(f"{user} has a new campaign, {campaign}. Choose what becomes of it.")
        if heir := heirs[campaign.pk]:
            gms.make_owner(campaign, heir)
        else:
            campaigns.delete(campaign)
    purging.purge(owner=user)
    _leave_library(user, library_heir)
    try:
        User.objects.filter(pk=user.pk).delete()
    except (ProtectedError, RestrictedError) as error:
        raise Refusal(f"Other GMs still use {user}’s library. Choose who gets it.") from error


def library(user: User) -> list[QuerySet[Owned]]:
    """Their tables, environments and the like: a list of rows for each kind."""
    kinds = (model for model in apps.get_models() if issubclass(model, Owned))
    return [kind.objects.filter(owner=user) for kind in kinds]


def using_library(user: User) -> QuerySet[Campaign]:
    """The campaigns that hold anything of their library, in play or in their history."""
    used = Q(pk__in=[])
    for model, field in _references_to_libraries():
        holders = model._base_manager.filter(**{f"{field}__owner": user})
        used |= Q(pk__in=holders.values(path_to_campaign(model)))
    return Campaign.objects.filter(used).select_related("owner").order_by("name")


def _references_to_libraries() -> Iterator[tuple[type[Model], str]]:
    for model in apps.get_app_config("campaigns").get_models():
        for field in (*model._meta.fields, *model._meta.many_to_many):
            if isinstance(field.related_model, type) and issubclass(field.related_model, Owned):
                yield model, field.name


def _leave_library(user: User, heir: User | None) -> None:
    """Whole or not at all, since its parts refer to one another."""
    if heir:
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
