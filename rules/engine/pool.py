"""A ruleset of the pool, as data. Both drafts are two such. `procedures.pool` plays by one."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

MAX_POOL = 20
STEPS = ("round", "turn", "watch")
NOTHING = "nothing"
# A face that rolls on a table is this, and then the table's name.
TABLE = "table:"
CONDITION = "condition"


class Face(IntEnum):
    RESPITE = 1
    GRIND = 2
    INVENTORY = 3
    ENVIRONMENT = 4
    SPOOR = 5
    ENCOUNTER = 6

    @property
    def slug(self) -> str:
        return self.name.lower()


class Draft(StrEnum):
    JEWELSEA = "jewelsea"
    FEAR_THE_DARK = "fear_the_dark"

    @property
    def label(self) -> str:
        return "Jewelsea" if self is Draft.JEWELSEA else "Fear the Dark"


@dataclass(frozen=True, slots=True)
class PoolRules:
    """The defaults are the second draft. docs/own-rules.md says what each field means."""

    name: str = "Second draft"
    based_on: str = Draft.JEWELSEA.value

    die: int = 6
    faces: tuple[str, ...] = tuple(each.slug for each in Face)
    dice_per_step: int = 1
    most_dice: int = MAX_POOL
    match: int = 2
    respite_raises_match: bool = True
    respite_matches: bool = True
    extras: str = "past_match"
    reset_on: str = "any_match"
    respite_removes: int = 0

    # The rest leave the odds alone, at a given base friction.
    steps: tuple[str, ...] = STEPS
    encumbered_dice: int = 1
    most_encumbered_dice: int = 1
    heavy_dice: int = 1
    switches: tuple[tuple[str, int], ...] = ()
    environments: tuple[tuple[str, int], ...] = ()
    grind_strikes: str = "one"
    # Guard, as a number or dice, or else `CONDITION`.
    grind_takes: str = "2"
    extras_roll_again: bool = False

    @property
    def load_dice(self) -> tuple[int, int, int]:
        return self.encumbered_dice, self.most_encumbered_dice, self.heavy_dice

    @property
    def has_base(self) -> bool:
        return any((*self.load_dice, self.switches, self.environments))

    @property
    def most_base(self) -> int:
        return max(0, self.most_dice - self.dice_per_step)

    def for_odds(self) -> "PoolRules":
        values = {name: getattr(self, name) for name in ODDS_FIELDS}
        faces = tuple(TABLE if each.startswith(TABLE) else each for each in self.faces)
        return replace(PoolRules(**values), faces=faces)


ODDS_FIELDS = (
    *("die", "faces", "dice_per_step", "most_dice", "match", "respite_raises_match"),
    *("respite_matches", "extras", "reset_on", "respite_removes"),
)

DRAFTS: dict[str, PoolRules] = {
    Draft.JEWELSEA: PoolRules(),
    Draft.FEAR_THE_DARK: PoolRules(
        name="First draft",
        based_on=Draft.FEAR_THE_DARK.value,
        respite_raises_match=False,
        extras="none",
        reset_on="monsters",
        respite_removes=2,
        encumbered_dice=0,
        most_encumbered_dice=0,
        heavy_dice=0,
        grind_strikes="everyone",
        grind_takes=CONDITION,
    ),
}
