"""Keeping a ruleset of one's own, playing by it, and giving conditions their effects."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from campaigns.journal import Game
from campaigns.models import OwnRuleset
from rules import models
from rules.engine import conditions, procedures, rulesets
from rules.engine.conditions import Condition
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.house_rules import pool_rules
from rules.engine.pool import DRAFTS, Draft
from rules.engine.rulesets import Ruleset


def _note(game: Game, label: str, wording: str, name: str) -> None:
    game.label(label)
    game.log(say(Kind.CAMPAIGN, "rules.edited", wording, public=False, routine=True, name=name))


def keep(game: Game, ruleset: Ruleset, *, beside: bool = False) -> OwnRuleset:
    """In place of the one of its name, unless it goes `beside` it. No campaign is changed."""
    name, file = ruleset.pool.name, rulesets.write(ruleset)
    namesakes = [each for each in game.all(OwnRuleset) if each.name.casefold() == name.casefold()]
    row = next((each for each in namesakes if each.file == file or not beside), None)
    if row is None or row.file != file:
        row = row or game.create(OwnRuleset(name=name, file=file))
        row.name, row.file = name, file
        _note(game, f"saving {name}", "Saved: the ruleset {name}.", name)
    return row


def remove(game: Game, ownruleset_id: int) -> None:
    row = game.get(OwnRuleset, ownruleset_id)
    row.archived = True
    _note(game, f"removing {row}", "Removed: the ruleset {name}.", row.name)


def play_by(game: Game, ruleset: Ruleset) -> None:
    campaign, pool = game.campaign, ruleset.pool
    was = campaign.rules
    shipped = models.Ruleset.objects.filter(draft=pool.based_on)
    if (
        origin := shipped.first() or models.Ruleset.objects.filter(draft__in=Draft).first()
    ) is None:
        raise Refusal("This server has no ruleset for the pool. Ask its admin to add one.")
    own: dict[str, Any] = {"pool": rulesets.write(Ruleset(pool))}
    if pool == DRAFTS[pool.based_on] == pool_rules(origin.value({})):
        own = {}
    else:
        keep(game, ruleset)
    # The rules that are not the pool's stay as they were, whichever shared ruleset had set them.
    common = {name: getattr(was, name) for name in models.Ruleset.COMMON_RULES}
    own |= {name: value for name, value in common.items() if value != getattr(origin, name)}
    replaced = {"pool", *procedures.BY_KEY[Draft.JEWELSEA].house_rules}
    others = {name: each for name, each in campaign.house_rules.items() if name not in replaced}
    campaign.ruleset, campaign.house_rules = origin, others | own
    _define(game, [*was.conditions, *ruleset.conditions])
    if campaign.rules == was:
        raise Refusal("The campaign plays by these rules already.")
    game.label(f"the switch to {pool.name}")
    wording = "The campaign now plays by {rules}."
    game.log(say(Kind.CAMPAIGN, "rules.switched", wording, public=True, rules=pool.name))


def _define(game: Game, defined: Iterable[Condition]) -> None:
    """Of two with one name, the later stands."""
    by_name = {each.name.casefold(): asdict(each) for each in defined}
    if len(by_name) > conditions.MAX_DEFINED:
        raise Refusal(f"Up to {conditions.MAX_DEFINED} conditions can have effects.")
    others = {
        name: each for name, each in game.campaign.house_rules.items() if name != "conditions"
    }
    game.campaign.house_rules = others | ({"conditions": [*by_name.values()]} if by_name else {})


def define_condition(game: Game, name: str, **changes: Any) -> None:
    defined = game.campaign.rules.conditions
    was = next((each for each in defined if each.name.casefold() == name.casefold()), None)
    _define(game, [*defined, replace(was or Condition(name), **changes)])
    _note(game, f"the effects of {name}", "The effects of {name} are changed.", name)


def forget_condition(game: Game, name: str) -> None:
    _define(game, (each for each in game.campaign.rules.conditions if each.name != name))
    _note(game, f"the effects of {name}", "{name} no longer has effects.", name)
