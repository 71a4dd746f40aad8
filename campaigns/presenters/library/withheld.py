"""What a campaign uses of the library."""

from django.contrib.auth.models import User
from django.db.models import Q

from campaigns.models import Campaign
from campaigns.models.paths import library_references, path_to_campaign
from rules.models import Environment, Table


def withheld(campaign: Campaign, user: User) -> list[Table]:
    """The other GMs' own tables in it, whose rows this GM's export will not have."""
    environments = Environment.objects.filter(_used_by(campaign, Environment))
    used = Table.objects.filter(
        _used_by(campaign, Table)
        | Q(pk__in=environments.values("events"))
        | Q(pk__in=environments.values("encounters"))
    )
    return list(used.exclude(owner=None).exclude(owner=user).select_related("owner"))


def _used_by(campaign: Campaign, model: type[Table | Environment]) -> Q:
    used = Q()
    for holder, field in library_references():
        if field.remote_field.model is model:
            rows = holder._base_manager.filter(**{path_to_campaign(holder): campaign.pk})
            used |= Q(pk__in=rows.values(field.name))
    return used
