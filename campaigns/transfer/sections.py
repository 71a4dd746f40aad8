"""What the file holds. Every field is named, so that no change to a model changes the format."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from django.db.models import Field, ForeignKey, Model

from campaigns import models
from rules.models import CrewRuleset, Environment, GrindOrder, Row, Ruleset, Table

FORMAT = "grindstone-campaign"
VERSION = 1

Record = dict[str, Any]
# For each model, from the ids on one side of the file to those on the other.
Ids = dict[type[Model], dict[int, int]]


@dataclass(frozen=True)
class Section:
    name: str
    model: type[Model]
    exported: str
    left_out: str = ""

    @cached_property
    def fields(self) -> dict[str, "Field[Any, Any]"]:
        field = self.model._meta.get_field
        return {name: cast("Field[Any, Any]", field(name)) for name in self.exported.split()}

    @cached_property
    def references(self) -> dict[str, type[Model]]:
        """The fields that hold the id of another row, and the model of that row."""
        return {
            name: field.remote_field.model
            for name, field in self.fields.items()
            if isinstance(field, ForeignKey)
        }


CAMPAIGN = Section(
    "campaign",
    models.Campaign,
    "name archived house_rules save_names action_names round_seconds turn_minutes watch_hours "
    "tracks_gear sheets_locked odds_hidden expedition crew",
    # Its rulesets have sections of their own. The rest belongs to the server.
    left_out="id ruleset crew_ruleset owner gms invite_token display_token "
    "revision gm_revision access_revision changed_at party_changed_at",
)
EXPEDITION_RULES = Section(
    "expedition_rules",
    Ruleset,
    "name draft ones_never_match extras_past_needed extras_roll_again grind_amount "
    "treasure_compounds miss_hits_next",
    left_out="id",
)
CREW_RULES = Section(
    "crew_rules",
    CrewRuleset,
    "name minor noticeable major catastrophic actions_each remainder_clears_early "
    "roll_without_tier roll_before_settling burn_per_entropy strain_above collapse_at",
    left_out="id",
)

# From here on each section is a list, and refers only to itself or to those before it.
TABLES = Section("tables", Table, "id name dice", left_out="owner")
ROWS = Section("table_rows", Row, "table low high text appearing sign", left_out="id")
GRIND_ORDERS = Section("grind_orders", GrindOrder, "id name conditions", left_out="owner")
ENVIRONMENTS = Section(
    "environments", Environment, "id name events encounters grind_order", left_out="owner"
)
LIBRARY = (TABLES, ROWS, GRIND_ORDERS, ENVIRONMENTS)


def _state(name: str, model: type[models.State], exported: str) -> Section:
    return Section(name, model, f"id {exported} archived", left_out="campaign")


STATE = (
    _state(
        "characters",
        models.Character,
        "name status guard guard_dice save1 save1_max save2 save2_max save3 save3_max slots coins "
        "conditions ratings plan notes gm_notes",
    ),
    _state(
        "items",
        models.Item,
        "name kind size character container offset wear uses max_uses capacity value worth hits "
        "is_armor is_sack is_ration burn_minutes worn in_hand heavy notes",
    ),
    _state("expeditions", models.Expedition, "name environment in_peril turn seconds step pool"),
    _state("spoors", models.Spoor, "environment rows extras turn"),
    _state("timers", models.Timer, "name seconds left private"),
    _state("friction_rolls", models.FrictionRoll, "pool faces operation text revealed"),
    _state(
        "crews",
        models.Crew,
        "name tier friction entropy remainder burned phase cycle score operation roll",
    ),
    _state("clocks", models.Clock, "crew name segments filled private reward major rewarded"),
    _state("boons", models.Boon, "crew character text"),
)

ENTRIES = Section(
    "entries",
    models.Entry,
    "id at author by_gm kind label standing expedition turn",
    # These name the server's rows, so undo and "Change" stop at an import.
    left_out="campaign changes replay key",
)
HISTORY = (
    Section(
        "events",
        models.Event,
        "entry kind text detail tone public cover revealed routine character item",
        left_out="id key",
    ),
    Section(
        "pool_rolls",
        models.PoolRoll,
        "entry expedition environment turn faces pool_after spoor_waiting house_rules",
        left_out="id",
    ),
    Section("ledger", models.LedgerLine, "entry crew cycle cause friction entropy tier", "id"),
    Section(
        "downtime_actions", models.DowntimeAction, "entry crew cycle character pool faces", "id"
    ),
)

LISTS = (*LIBRARY, *STATE, ENTRIES, *HISTORY)
SECTIONS = (CAMPAIGN, EXPEDITION_RULES, CREW_RULES, *LISTS)


def renumber_plan(plan: Record, item_id: Callable[[int], int]) -> Record:
    """A breather plan holds the ids of items where no foreign key shows them."""
    if not plan:
        return {}
    ration, action = plan["ration"], plan["action"]
    if action.startswith("repair:"):
        action = f"repair:{item_id(int(action.removeprefix('repair:')))}"
    ration = None if ration is None else item_id(ration)
    return {"ration": ration, "action": action, "other": plan["other"]}
