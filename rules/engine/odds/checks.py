"""The waits of the pool's rivals, under their default rules."""

from enum import StrEnum
from functools import cache

from rules.engine import procedures
from rules.engine.house_rules import HouseRules
from rules.engine.odds.expedition import monster_wait
from rules.engine.odds.waiting import Wait


class Check(StrEnum):
    CLASSIC = "classic"
    OVERLOADED = "overloaded"
    UNDERCLOCK = "underclock"

    @property
    def label(self) -> str:
        return procedures.BY_KEY[self].label


@cache
def check_wait(check: Check) -> Wait:
    return monster_wait(HouseRules(check))
