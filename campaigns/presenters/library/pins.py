"""The tables that are one tap away. For GMs only."""

from dataclasses import dataclass

from campaigns.models import Campaign, Pin
from campaigns.presenters.cache import cached_by


@dataclass(frozen=True, slots=True)
class PinView:
    id: int
    table_id: int
    name: str
    # Neither is set on a pin that shows everywhere.
    environment_id: int | None
    environment: str


@cached_by(lambda campaign: campaign.party_changed_at)
def every(campaign: Campaign) -> tuple[PinView, ...]:
    """Kept as long as the roster is, so that a quiet turn asks the database nothing for them."""
    pins = Pin.objects.filter(campaign=campaign, archived=False).values_list(
        "id", "table", "table__name", "environment", "environment__name", "everywhere"
    )
    return tuple(
        PinView(pk, table_id, name, environment_id, environment or "")
        for pk, table_id, name, environment_id, environment, everywhere in pins
        if table_id and (everywhere or environment_id)
    )


def showing(campaign: Campaign) -> list[PinView]:
    """Those for the whole campaign, and those for where the party is."""
    expedition = campaign.expedition if campaign.has_expedition else None
    here = expedition.environment_id if expedition else None
    return [each for each in every(campaign) if each.environment_id in (None, here)]
