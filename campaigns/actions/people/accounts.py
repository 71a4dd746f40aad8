"""Accounts without a mail server: the first comes by the set-up link, the rest by invitation."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.actions import samples
from campaigns.models import Invitation
from rules.engine.errors import Refusal
from rules.models import Ruleset


def named(typed: str) -> User | None:
    """Whatever the case of its letters, which SQLite itself ignores only from A to Z."""
    names = User.objects.order_by("pk").values_list("username", flat=True)
    alike = [name for name in names if name.casefold() == typed.casefold()]
    # Names that differ only in case could once be made. Each is still reached by its own.
    return User.objects.filter(username__in=[typed] if typed in alike else alike[:1]).first()


def setup_token() -> str:
    return salted_hmac("grindstone.setup", "", algorithm="sha256").hexdigest()[:32]


def setup_is_open(token: str) -> bool:
    return constant_time_compare(token, setup_token()) and not User.objects.exists()


@transaction.atomic
def claim_server(user: User) -> None:
    """Save the first account, which is the admin's."""
    # There is no account to lock yet, so two claims queue on the library's rows.
    Ruleset.objects.update(name=F("name"))
    if User.objects.exists():
        raise Refusal("This server has been set up already. Sign in instead.")
    user.is_staff = user.is_superuser = True
    user.save()
    samples.create(user)


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Save an invited GM's account. The invitation is spent."""
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise Refusal("This invitation has been used already. Ask the admin for another.")
    user.save()
    samples.create(user)
