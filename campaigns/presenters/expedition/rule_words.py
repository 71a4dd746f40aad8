"""A ruleset in words. Its editor offers the same words as choices."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from rules.engine import results, rulesets
from rules.engine.pool import CONDITION, NOTHING, STEPS, PoolRules
from rules.engine.procedures.pool import result_of
from rules.engine.words import dice_count, listed

STEP_CHOICES = {
    " ".join(some): listed(some) for size in (3, 2, 1) for some in combinations(STEPS, size)
}
WORDS: Mapping[str, Mapping[Any, str]] = {
    name: {each: str(each) for each in allowed} for name, allowed in rulesets.CHOICES.items()
} | {
    "die": {sides: f"d{sides}" for sides in rulesets.CHOICES["die"]},
    "dice_per_step": {1: "one", 2: "two", 3: "three"},
    "match": {2: "Two", 3: "Three", 4: "Four"},
    "respite_raises_match": {True: "makes the others need one more", False: "leaves the others be"},
    "respite_matches": {True: "can match", False: "never matches"},
    "extras": {
        "past_match": "an extra each",
        "past_needed": "an extra each, past those needed",
        "none": "nothing more",
    },
    "extras_roll_again": {False: "one more creature", True: "the number appearing again"},
    "reset_on": {"any_match": "on any match", "monsters": "when monsters come", "never": "never"},
    "grind_strikes": {"one": "one adventurer, by lot", "everyone": "everyone"},
}


def face_name(face: str, *, secrets: bool = False) -> str:
    if face == NOTHING:
        return "Nothing"
    table = face.partition(":")[2]
    return f"A roll on {table}" if table and secrets else results.name(result_of(face))


def sentences(rules: PoolRules, *, secrets: bool) -> list[str]:
    """Without `secrets` it names no table, switch or environment, which may lie ahead."""
    word = {name: words[getattr(rules, name)] for name, words in WORDS.items()}
    faces = (f"{n} {face_name(each, secrets=secrets)}" for n, each in enumerate(rules.faces, 1))
    extras = f"Further dice of a face bring {word['extras']}."
    if rules.extras != "none":
        extras += f" An extra is one more event, or for monsters {word['extras_roll_again']}."
    reset = f"The pool resets to base friction {word['reset_on']}."
    if rules.reset_on == "never":
        reset = "The pool never resets."
    if rules.reset_on != "any_match" and rules.respite_removes:
        reset += f" Failing that, each matched Respite removes {dice_count(rules.respite_removes)}."
    takes = f"takes {rules.grind_takes} Guard"
    if rules.grind_takes == CONDITION:
        takes = "gives the next condition"
    return [
        f"Each {listed(rules.steps)} in peril adds {word['dice_per_step']} {word['die']} to the "
        f"pool, up to {rules.most_dice} dice, and rolls it.",
        f"The faces are {', '.join(faces)}.",
        f"{word['match']} of a face match. Any Respite die {word['respite_raises_match']}, and "
        f"Respite itself {word['respite_matches']}. {extras}",
        reset,
        f"Base friction is {listed(_sources(rules, secrets)) or '0'}.",
        f"A Grind strikes {word['grind_strikes']}, and {takes}.",
    ]


def _sources(rules: PoolRules, secrets: bool) -> Iterator[str]:
    reasons = ("if anyone is fully encumbered", "if most are", "for a heavy load")
    yield from (f"{n} {why}" for n, why in zip(rules.load_dice, reasons, strict=True) if n)
    if secrets:
        yield from (f"{dice} for “{name}”" for name, dice in rules.switches)
        yield from (f"{dice} in {name}" for name, dice in rules.environments)
