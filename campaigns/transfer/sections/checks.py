"""The expedition's rules, and the checks that were rolled under them."""

from campaigns import models
from campaigns.transfer.sections.base import Section, faces
from campaigns.transfer.values import record, whole
from rules.engine.pool import MAX_POOL
from rules.models import Ruleset

EXPEDITION_RULES = Section(
    "expedition_rules",
    Ruleset,
    "name draft ones_never_match extras_past_needed extras_roll_again grind_amount "
    "treasure_compounds miss_hits_next armor_cap every_attack_counts hirelings_count",
    left_out="id",
)


# What `Expedition.checks` may hold.
REMEMBERED = record({}, required=False)

HISTORY = (
    Section(
        "pool_rolls",
        models.PoolRoll,
        "entry expedition environment place turn faces pool_after spoor_waiting house_rules",
        left_out="id",
        shapes={
            "faces": faces(1, MAX_POOL),
            "pool_after": whole(0, MAX_POOL),
            "house_rules": record(EXPEDITION_RULES.checks("name")),
        },
    ),
)
