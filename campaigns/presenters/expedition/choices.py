"""The rulesets that a GM can start from, or compare with."""

from dataclasses import replace
from typing import NamedTuple

from campaigns.models import Campaign, OwnRuleset
from campaigns.presenters import cache
from rules import models
from rules.engine import procedures, rulesets
from rules.engine.house_rules import HouseRules, pool_rules
from rules.engine.pool import DRAFTS, Draft
from rules.engine.rulesets import Ruleset


class Choice(NamedTuple):
    key: str
    title: str
    rules: HouseRules
    own_id: int | None = None

    @property
    def is_pool(self) -> bool:
        return self.rules.draft in DRAFTS

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset(pool_rules(self.rules), self.rules.conditions)


def choices(campaign: Campaign) -> dict[str, Choice]:
    """The campaign's rules as it plays now, its own rulesets, and the server's."""
    now = campaign.rules
    found = [Choice("now", procedures.of(now).title, now)]
    for row in cache.rows(OwnRuleset, campaign):
        pool, conditions = rulesets.read(row.file)
        own = replace(now, draft=pool.based_on, pool=pool, conditions=conditions or now.conditions)
        found.append(Choice(f"own{row.pk}", row.name, own, row.pk))
    for shared in models.Ruleset.objects.all():
        rules = replace(shared.value({}), conditions=now.conditions)
        found.append(Choice(f"shared{shared.pk}", str(shared), rules))
    if not any(each.is_pool for each in found):
        found.append(Choice("second", DRAFTS[Draft.JEWELSEA].name, HouseRules()))
    return {each.key: each for each in found}
