"""The rule sets that the odds are tested under."""

from dataclasses import fields, replace
from itertools import product

from rules.engine.house_rules import HouseRules
from rules.engine.pool import Draft

JEWELSEA = HouseRules()
FEAR_THE_DARK = HouseRules(Draft.FEAR_THE_DARK)

# Every combination of the rules that change the odds.
DISTINCT = [
    *(
        HouseRules(ones_never_match=ones, extras_past_needed=extras)
        for ones, extras in product([False, True], repeat=2)
    ),
    FEAR_THE_DARK,
]

# Each house rule under each draft. They are read off the class, so a new one is tested too.
EACH_HOUSE_RULE = [
    replace(draft, **{rule.name: True if rule.default is False else rule.default + 1})
    for draft in (JEWELSEA, FEAR_THE_DARK)
    for rule in fields(HouseRules)
    if rule.name not in ("draft", "pool", "conditions")
]


def name(rules):
    changed = [rule.name for rule in fields(rules) if getattr(rules, rule.name) != rule.default]
    return "+".join([rules.draft, *(each for each in changed if each != "draft")])
