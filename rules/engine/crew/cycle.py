"""The crew's cycle: Score, Downtime, settling, and the Friction Roll."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.engine.errors import Refusal
from rules.engine.words import count

MAX_TIER = 6
# Far past any crew's ruin. It keeps a slip of the finger from rolling a million dice.
MAX_TRACK = 999


class Phase(StrEnum):
    READY = "ready"
    SCORE = "score"
    DOWNTIME = "downtime"
    BURNED_OUT = "burned_out"


class Magnitude(StrEnum):
    MINOR = "minor"
    NOTICEABLE = "noticeable"
    MAJOR = "major"
    CATASTROPHIC = "catastrophic"


@dataclass(frozen=True, slots=True)
class CrewRules:
    minor: int = 1
    noticeable: int = 2
    major: int = 3
    catastrophic: int = 4
    actions_each: int = 2
    remainder_clears_early: bool = False
    roll_without_tier: bool = False
    roll_before_settling: bool = False
    burn_per_entropy: int = 2
    strain_above: int = 6
    collapse_at: int = 4
    stress_boxes: int = 9


@dataclass(frozen=True, slots=True)
class Crew:
    tier: int = 0
    friction: int = 0
    entropy: int = 0
    # The part of Friction that is left over from settling.
    remainder: int = 0
    # Points burned in this Score.
    burned: int = 0
    phase: str = Phase.READY


@dataclass(frozen=True, slots=True)
class Line:
    """One line of the ledger. The tracks move by lines alone, so the ledger sums to them."""

    cause: str
    friction: int = 0
    entropy: int = 0
    tier: int = 0
    # The faction that it came from.
    source: str = ""


@dataclass(frozen=True, slots=True)
class Fallout:
    """How a Score went."""

    magnitude: Magnitude
    illegal: bool = False
    unsafe: bool = False
    embarrassing: bool = False
    reduction: int = 0
    # The names of its target, and of a faction whose war adds a point.
    target: str = ""
    war: str = ""

    def parts(self, rules: CrewRules) -> list[tuple[str, int]]:
        parts = [
            (self.magnitude.title(), int(getattr(rules, self.magnitude))),
            ("broke a law or a deal", int(self.illegal)),
            ("unsafe equipment", int(self.unsafe)),
            ("embarrassed a power", int(self.embarrassing)),
            ("at war", int(bool(self.war))),
            ("kept quiet", -min(self.reduction, 2)),
        ]
        return parts[:1] + [part for part in parts[1:] if part[1]]

    def gain(self, rules: CrewRules) -> int:
        return max(0, sum(amount for _, amount in self.parts(rules)))


Step = tuple[Crew, list[Line]]

_WHERE = {
    Phase.READY: "the crew is between Scores",
    Phase.SCORE: "a Score is under way",
    Phase.DOWNTIME: "the crew is in Downtime",
    Phase.BURNED_OUT: "this crew has burned out",
}


def require(crew: Crew, doing: str, *phases: Phase) -> None:
    """Refuse a step out of phase. With no phases named, any but burned out will do."""
    if crew.phase == Phase.BURNED_OUT or (phases and crew.phase not in phases):
        raise Refusal(f"You cannot {doing} now: {_WHERE[Phase(crew.phase)]}.")


def _post(crew: Crew, *lines: Line) -> Step:
    friction = crew.friction + sum(line.friction for line in lines)
    entropy = crew.entropy + sum(line.entropy for line in lines)
    if max(friction, entropy) > MAX_TRACK:
        raise Refusal(f"Friction and Entropy go up to {MAX_TRACK}.")
    crew = replace(
        crew,
        tier=crew.tier + sum(line.tier for line in lines),
        friction=friction,
        entropy=entropy,
        remainder=min(crew.remainder, friction),
    )
    return crew, list(lines)


def _clearing(crew: Crew) -> list[Line]:
    if not crew.remainder:
        return []
    return [Line("Left over from the last cycle, cleared", -crew.remainder)]


def start_score(crew: Crew, rules: CrewRules, *, downtime_begun: bool = False) -> Step:
    """Scores may run back to back, but a Downtime that has been acted in must settle."""
    require(crew, "start a Score", Phase.READY, Phase.DOWNTIME)
    if crew.phase == Phase.DOWNTIME and downtime_begun:
        raise Refusal("Downtime actions have been taken. End Downtime before the next Score.")
    crew = replace(crew, phase=Phase.SCORE, burned=0)
    return _post(crew, *_clearing(crew)) if rules.remainder_clears_early else (crew, [])


def add_friction(crew: Crew, amount: int, reason: str, source: str = "") -> Step:
    require(crew, "add Friction", Phase.SCORE)
    return _post(crew, Line(f"Mid-Score: {reason}", amount, source=source))


def burn(crew: Crew, complications: list[str]) -> Step:
    """One point for each complication. The remainder is burned first."""
    require(crew, "burn Friction", Phase.SCORE)
    points = len(complications)
    if points > crew.friction:
        has = f"only {crew.friction}" if crew.friction else "no"
        raise Refusal(f"The crew has {has} Friction, so it cannot burn {count(points, 'point')}.")
    crew = replace(crew, remainder=max(0, crew.remainder - points), burned=crew.burned + points)
    return _post(crew, *(Line(f"Burned: {each}", -1) for each in complications))


def vented(crew: Crew, rules: CrewRules) -> int:
    return min(crew.entropy, crew.burned // rules.burn_per_entropy)


def end_score(crew: Crew, name: str, fallout: Fallout, rules: CrewRules) -> Step:
    require(crew, "end a Score", Phase.SCORE)
    lines = []
    if vent := vented(crew, rules):
        lines.append(Line(f"Vented by burning {crew.burned}", entropy=-vent))
    lines += _clearing(crew)
    own = replace(fallout, war="")
    if war := fallout.gain(rules) - own.gain(rules):
        lines.append(Line(f"{name}: at war", war, source=fallout.war))
    causes = ", ".join(cause for cause, _ in own.parts(rules))
    lines.append(Line(f"{name}: {causes}", own.gain(rules), source=fallout.target))
    return _post(replace(crew, phase=Phase.DOWNTIME, remainder=0, burned=0), *lines)


def reduce_friction(crew: Crew, amount: int, cause: str) -> Step:
    require(crew, "reduce Friction", Phase.DOWNTIME)
    return _post(crew, Line(cause, -min(amount, crew.friction)))


def overflow(crew: Crew) -> int:
    """The Friction that Tier cannot absorb."""
    return max(0, crew.friction - crew.tier)


def settled(crew: Crew) -> Crew:
    over = overflow(crew)
    left = crew.tier if over else 0
    return replace(
        crew, phase=Phase.READY, friction=left, remainder=left, entropy=crew.entropy + over
    )


def settle(crew: Crew) -> Step:
    require(crew, "end Downtime", Phase.DOWNTIME)
    after, over = settled(crew), overflow(crew)
    cause = "Settled: Friction past Tier hardens" if over else "Settled: Tier absorbs it"
    line = Line(cause, after.friction - crew.friction, over)
    return _post(replace(crew, phase=after.phase, remainder=after.remainder), line)


def friction_pool(before: Crew, after: Crew, rules: CrewRules) -> int:
    """The dice of the Friction Roll, given the crew before and after settling."""
    crew = before if rules.roll_before_settling else after
    return crew.friction + crew.entropy + (0 if rules.roll_without_tier else crew.tier)


def restructure(crew: Crew, amount: int, cause: str) -> Step:
    require(crew, "restructure")
    return _post(crew, Line(cause, entropy=-min(amount, crew.entropy)))


def correct(
    crew: Crew, reason: str, *, tier: int, friction: int, entropy: int, remainder: int | None = None
) -> Step:
    require(crew, "correct the tracks")
    if remainder is not None:
        if remainder > friction:
            raise Refusal(f"With {friction} Friction, {remainder} of it cannot be left over.")
        crew = replace(crew, remainder=remainder)
    changes = (friction - crew.friction, entropy - crew.entropy, tier - crew.tier)
    return _post(crew, Line(reason, *changes))


def is_collapsing(crew: Crew, rules: CrewRules) -> bool:
    return crew.entropy >= rules.collapse_at and crew.phase != Phase.BURNED_OUT


def burn_out(crew: Crew) -> Crew:
    require(crew, "burn out")
    return replace(crew, phase=Phase.BURNED_OUT)
