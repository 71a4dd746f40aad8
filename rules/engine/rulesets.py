"""A ruleset's file, which is also how a campaign stores one. A bad field is refused by name."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any, NamedTuple

from rules.engine import conditions, dice, pool, results
from rules.engine.conditions import Condition
from rules.engine.errors import Refusal
from rules.engine.pool import PoolRules
from rules.engine.words import excerpt

FORMAT, VERSION = "grindstone-ruleset", 1
MAX_NAME, MAX_SWITCH_NAME, MAX_SWITCHES, MAX_ENVIRONMENTS = 60, 30, 8, 30
_NEVER_ROLLED = (results.Hazard.FATIGUE, results.Hazard.TABLE)
FACES = (
    *(slug for slug, each in results.BY_SLUG.items() if each not in _NEVER_ROLLED),
    pool.NOTHING,
)

CHOICES: Mapping[str, Collection[Any]] = {
    "based_on": tuple(map(str, pool.Draft)),
    "die": (4, 6, 8, 10, 12),
    "dice_per_step": range(1, 4),
    "most_dice": range(2, pool.MAX_POOL + 1),
    "match": range(2, 5),
    "respite_raises_match": (True, False),
    "respite_matches": (True, False),
    "extras": ("past_match", "past_needed", "none"),
    "reset_on": ("any_match", "monsters", "never"),
    "respite_removes": range(7),
    "encumbered_dice": range(4),
    "most_encumbered_dice": range(4),
    "heavy_dice": range(4),
    "grind_strikes": ("one", "everyone"),
    "extras_roll_again": (False, True),
}

_Check = Callable[[Any], Any]


class Ruleset(NamedTuple):
    pool: PoolRules
    conditions: tuple[Condition, ...] = ()


def _shown(value: Any) -> str:
    return excerpt(json.dumps(value))


def _one_of(allowed: Collection[Any]) -> _Check:
    def check(value: Any) -> Any:
        given = (
            value.strip().lower().replace("-", "_").replace(" ", "_")
            if type(value) is str
            else value
        )
        # To Python, true is 1.
        if any(type(given) is type(each) and given == each for each in allowed):
            return given
        some = f"{min(allowed)} to {max(allowed)}" if isinstance(allowed, range) else None
        raise Refusal(
            f"is {some or 'one of ' + ', '.join(map(_shown, allowed))}, not {_shown(value)}."
        )

    return check


def _text(longest: int, *, blank: bool = False) -> _Check:
    def check(value: Any) -> str:
        text = " ".join(value.split()) if isinstance(value, str) else None
        if text is None or not (text or blank) or len(text) > longest or not text.isprintable():
            raise Refusal(f"is text of up to {longest} characters, not {_shown(value)}.")
        return text

    return check


def _list(each: _Check, most: int) -> _Check:
    def check(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list) or len(value) > most:
            raise Refusal(f"is a list of up to {most}.")
        return tuple(_within(f"number {n}", each, one) for n, one in enumerate(value, 1))

    return check


def _within(where: str, check: _Check, value: Any) -> Any:
    try:
        return check(value)
    except Refusal as refusal:
        raise Refusal(f"{where} {refusal}") from None


def _members(value: Any, checks: Mapping[str, _Check], required: Collection[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"is an object, not {_shown(value)}.")
    if missing := [name for name in required if name not in value]:
        raise Refusal(f"“{missing[0]}” is missing.")
    if unknown := [name for name in value if name not in checks]:
        raise Refusal(f"{_shown(unknown[0])} is not a field of the format.")
    return {name: _within(f"“{name}”", checks[name], each) for name, each in value.items()}


def _face(value: Any) -> str:
    if isinstance(value, dict):
        return pool.TABLE + str(_members(value, {"table": _text(100)}, ["table"])["table"])
    return str(_one_of(FACES)(value))


def _steps(value: Any) -> tuple[str, ...]:
    if not (given := _list(_one_of(pool.STEPS), len(pool.STEPS))(value)):
        raise Refusal("needs one step at least.")
    return tuple(each for each in pool.STEPS if each in given)


def _once_each(names: list[str]) -> None:
    if len(set(map(str.casefold, names))) < len(names):
        raise Refusal("has one name twice.")


def _named_dice(longest: int, most: int) -> _Check:
    checks = {"name": _text(longest), "dice": _one_of(range(1, 4))}

    def check(value: Any) -> tuple[tuple[str, int], ...]:
        found = _list(lambda each: _members(each, checks, checks), most)(value)
        _once_each([each["name"] for each in found])
        return tuple((each["name"], each["dice"]) for each in found)

    return check


def _grind_takes(value: Any) -> str:
    if (text := _text(20)(str(value) if type(value) is int else value).lower()) == pool.CONDITION:
        return str(text)
    try:
        if (rolled := dice.parse(text)).low >= 0 and rolled.high <= 99:
            return str(rolled)
    except Refusal:
        pass
    raise Refusal(f'is 0 to 99 Guard, dice such as "1d4", or "condition", not {_shown(value)}.')


_FLAG = _one_of((True, False))
_CONDITION = {
    "name": _text(conditions.MAX_CONDITION_LENGTH),
    "description": _text(conditions.MAX_DESCRIPTION, blank=True),
    **dict.fromkeys(("fills_slot", "stops_guard", "impairs_attacks"), _FLAG),
    "worsens_save": _one_of(("", *conditions.SAVES)),
    "cleared_by": _one_of(conditions.CLEARED_BY),
}


def read_conditions(value: Any) -> tuple[Condition, ...]:
    one = _list(
        lambda each: Condition(**_members(each, _CONDITION, ["name"])), conditions.MAX_DEFINED
    )
    found: tuple[Condition, ...] = one(value)
    _once_each([each.name for each in found])
    return found


_FIELDS = {name: _one_of(allowed) for name, allowed in CHOICES.items()} | {
    "format": _one_of([FORMAT.replace("-", "_")]),
    "version": _one_of([VERSION]),
    "name": _text(MAX_NAME),
    "faces": _list(_face, 12),
    "steps": _steps,
    "switches": _named_dice(MAX_SWITCH_NAME, MAX_SWITCHES),
    "environments": _named_dice(100, MAX_ENVIRONMENTS),
    "grind_takes": _grind_takes,
    "conditions": read_conditions,
}


def read(document: Any) -> Ruleset:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f"This is not a ruleset: its “format” is not “{FORMAT}”.")
    _members({"version": document.get("version")}, _FIELDS, ())
    values = _members(document, _FIELDS, ("name", *pool.ODDS_FIELDS))
    if len(values["faces"]) != values["die"]:
        raise Refusal(
            f"“faces” lists {len(values['faces'])}, and a d{values['die']} has {values['die']}."
        )
    del values["format"], values["version"]
    defined = values.pop("conditions", ())
    return Ruleset(PoolRules(**values), defined)


def write(ruleset: Ruleset) -> dict[str, Any]:
    """Without the optional fields that are as in the second draft."""
    rules = ruleset.pool
    written = {
        "faces": [
            {"table": e.partition(":")[2]} if e.startswith(pool.TABLE) else e for e in rules.faces
        ],
        "steps": list(rules.steps),
        "switches": [{"name": name, "dice": more} for name, more in rules.switches],
        "environments": [{"name": name, "dice": more} for name, more in rules.environments],
    }
    document = {"format": FORMAT, "version": VERSION} | {
        each.name: written.get(each.name, value)
        for each in fields(rules)
        if (value := getattr(rules, each.name)) != each.default
        or each.name in ("name", *pool.ODDS_FIELDS)
    }
    defined = {"conditions": list(map(asdict, ruleset.conditions))} if ruleset.conditions else {}
    return document | defined


def loaded(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Stored house rules as the arguments of `HouseRules`. A rival check sets a pool aside."""
    values = {**stored, "pool": None, "conditions": ()}
    if stored.get("conditions"):
        values["conditions"] = tuple(Condition(**each) for each in stored["conditions"])
    if stored.get("pool") and stored["draft"] in pool.DRAFTS:
        own = _stored_pool(json.dumps(stored["pool"]))
        values |= {"pool": own, "extras_roll_again": own.extras_roll_again}
    return values


@lru_cache(maxsize=64)
def _stored_pool(text: str) -> PoolRules:
    return read(json.loads(text)).pool
