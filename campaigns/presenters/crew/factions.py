"""The crew's factions and debts. Without `secrets`, only what players know is read."""

from dataclasses import dataclass
from functools import partial

from campaigns.models import Campaign, Debt, Faction
from campaigns.presenters import cache
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.crew.projects import ClockView, faction_clocks, shown_to_players
from rules.fields import as_value
from rules.models import Shipped

_MOST_THAT_MATTER = 4
# The shipped kinds of upkeep that have more to them, by their keys.
MAINTENANCE, RELATIONS, FINANCE = "maintenance-or-repair", "public-relations", "financial-rebalance"


@dataclass(frozen=True, slots=True)
class FactionView:
    id: int
    name: str
    tier: int
    status: int
    standing: str
    revealed: bool
    # "target", "patron" or nothing, in the Score under way or the last.
    role: str
    courted: bool
    clocks: tuple[ClockView, ...]


@dataclass(frozen=True, slots=True)
class DebtView:
    id: int
    name: str
    amount: int


@dataclass(frozen=True, slots=True)
class Dealings:
    factions: tuple[FactionView, ...] = ()
    debts: tuple[DebtView, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.factions or self.debts)

    @property
    def pressing(self) -> list[FactionView]:
        """The few that matter now."""

        def weight(each: FactionView) -> tuple[object, ...]:
            nearest = max((c.filled / c.segments for c in each.clocks if c.segments), default=0)
            return each.courted, bool(each.role), abs(each.status), nearest

        ranked = sorted(self.factions, key=weight, reverse=True)
        return [each for each in ranked if any(weight(each))][:_MOST_THAT_MATTER]

    @property
    def running(self) -> list[tuple[FactionView, ClockView]]:
        return [
            (e, clock) for e in self.factions for clock in e.clocks if clock.filled < clock.segments
        ]

    def find(self, faction_id: int | None) -> FactionView | None:
        return next((each for each in self.factions if each.id == faction_id), None)


def dealings(campaign: Campaign, *, secrets: bool) -> Dealings:
    if (crew := campaign.crew) is None:
        return Dealings()
    roles = {crew.patron_id: "patron", crew.target_id: "target"}

    def view(row: Faction) -> FactionView:
        own = [each for each in faction_clocks(campaign) if each.faction_id == row.pk]
        clocks = tuple(as_value(e, ClockView) for e in own) if secrets else shown_to_players(own)
        traits = row.tier, row.status, row.standing, row.revealed, roles.get(row.pk, "")
        return FactionView(row.pk, row.name, *traits, secrets and row.courted, clocks)

    known = (each for each in cache.rows(Faction, campaign) if secrets or each.revealed)
    owed = (each for each in cache.rows(Debt, campaign) if each.crew_id == crew.pk)
    return Dealings(tuple(map(view, known)), tuple(as_value(each, DebtView) for each in owed))


gm_dealings = cached_by(revision)(partial(dealings, secrets=True))


def upkeep_keys() -> dict[int | None, str]:
    """By id, so that an admin can rename them."""
    return dict(Shipped.objects.filter(model="Upkeep").values_list("row_id", "key"))
