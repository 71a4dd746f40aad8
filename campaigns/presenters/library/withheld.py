"""What a campaign uses of the library."""

from django.contrib.auth.models import User
from django.db.models import Q

from campaigns.models import Campaign, Expedition, Pin, PoolRoll, Spoor, played_tables
from rules.models import Environment, Table


def withheld(campaign: Campaign, user: User) -> list[Table]:
    """The other GMs' own tables in it, whose rows this GM's export will not have."""
    places = Environment.objects.filter(
        Q(pk__in=Expedition.objects.filter(campaign=campaign).values("environment"))
        | Q(pk__in=Spoor.objects.filter(campaign=campaign).values("environment"))
        | Q(pk__in=PoolRoll.objects.filter(expedition__campaign=campaign).values("environment"))
        | Q(pk__in=Pin.objects.filter(campaign=campaign).values("environment"))
    )
    used = Table.objects.filter(
        Q(pk__in=places.values("events"))
        | Q(pk__in=places.values("encounters"))
        | Q(pk__in=Pin.objects.filter(campaign=campaign).values("table"))
        | Q(pk__in=[getattr(campaign, f"{field}_id") or 0 for field in played_tables.STOCK])
    )
    return list(used.exclude(owner=None).exclude(owner=user).select_related("owner"))
