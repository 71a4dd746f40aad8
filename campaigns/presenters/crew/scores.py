"""The crew as a Score is played: its members, its counters and what is at stake."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from campaigns.models import Campaign, Counter, Crew, Holding, Member, ScoreRoll
from campaigns.models.scores import UNNAMED
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.party.cards import Card
from campaigns.presenters.snapshot import roster
from rules.engine.crew import stress
from rules.engine.crew.cycle import Phase
from rules.engine.crew.event_effects import EffectKind, EventEffect
from rules.engine.crew.score import Modifier, Outcome
from rules.engine.events import Who
from rules.engine.odds.scores import outcomes


class Rated(NamedTuple):
    """An Action or an attribute, and its place among its kind."""

    place: int
    name: str
    rating: int
    # Names the roll of it, in an address.
    pick: str


class Count(NamedTuple):
    id: int
    name: str
    value: int
    top: int | None
    private: bool


@dataclass(frozen=True, slots=True)
class MemberView:
    id: int
    name: str
    present: bool
    playable: bool
    actions: tuple[Rated, ...]
    attributes: tuple[Rated, ...]
    stress: int
    boxes: int
    traumas: tuple[str, ...]
    harm: tuple[tuple[int, str], ...]
    counts: tuple[Count, ...]
    # What waits to be written down: each field, and what to call it.
    unnamed: tuple[tuple[str, str], ...]
    healing: int = 0
    # The Load that they chose, what they can carry, and each thing declared with its Load.
    load: int = 0
    capacity: int = 0
    gear: tuple[tuple[str, int], ...] = ()

    @property
    def carried(self) -> int:
        return sum(load for _, load in self.gear)

    @property
    def ref(self) -> Who:
        return Who(self.id, self.name)

    @property
    def acting(self) -> str:
        """The pick of a roll whose Action is still to be chosen."""
        return f"action-{self.id}"

    @property
    def resisting(self) -> str:
        return f"resist-{self.id}"

    @property
    def best_actions(self) -> list[Rated]:
        return sorted((each for each in self.actions if each.rating), key=lambda each: -each.rating)

    @property
    def ailments(self) -> list[tuple[int, str]]:
        """Harm, as a sentence can name it."""
        return [(n, f"Level {n} harm" if text == UNNAMED else text) for n, text in self.harm]

    @property
    def near_trauma(self) -> bool:
        """A push would bring one."""
        return self.stress + 2 >= self.boxes

    @property
    def fate(self) -> str:
        """The status that the rules offer, and never apply."""
        if self.playable and any(level == stress.FATAL for level, _ in self.harm):
            return "dead"
        return "retired" if self.playable and len(self.traumas) >= stress.RETIRES_AT else ""


class Group(NamedTuple):
    """A group action that waits for its members' own rolls."""

    action: int
    name: str
    waiting: tuple[int, ...]
    counted: tuple[Modifier, ...]


@dataclass(frozen=True, slots=True)
class Scene:
    everyone: tuple[MemberView, ...]
    counts: tuple[Count, ...]
    # Those of the crew, and those that each character has.
    counters: tuple[Count, ...]
    in_score: bool
    tier: int
    position: str
    effect: str
    # What the Friction event does to this Score's rolls.
    event: EventEffect | None
    event_is_secret: bool
    # The Score has had no engagement roll, and no action.
    is_opening: bool
    group: Group | None

    @property
    def is_hurt(self) -> bool:
        return any(each.harm for each in self.members)

    @property
    def members(self) -> list[MemberView]:
        return [each for each in self.everyone if each.present]

    @property
    def use_fails(self) -> Fraction | None:
        """The chance that what the event makes Unreliable does not work, at the crew's Tier."""
        if self.event and self.event.kind == EffectKind.UNRELIABLE:
            return outcomes(self.tier)[Outcome.FAILURE]
        return None

    @property
    def event_ticks(self) -> int:
        return self.event.amount if self.event and self.event.kind == EffectKind.TICKS else 0

    def member(self, character_id: int | None) -> MemberView | None:
        return next((each for each in self.everyone if each.id == character_id), None)


@dataclass(frozen=True, slots=True)
class _Rows:
    members: dict[int, Member]
    counters: tuple[Counter, ...]
    holdings: dict[tuple[int, int], int]
    is_opening: bool


@cached_by(revision)
def _rows(campaign: Campaign) -> _Rows:
    members = Member.objects.filter(character__campaign=campaign)
    counters = tuple(Counter.objects.filter(crew=campaign.crew_id or 0, archived=False))
    held = Holding.objects.filter(counter__in=[each.pk for each in counters if each.each])
    holdings = {(each.counter_id, each.character_id): each.value for each in held}
    crew = campaign.crew
    is_opening = bool(crew and crew.phase == Phase.SCORE and not ScoreRoll.under_way(crew))
    return _Rows({each.character_id: each for each in members}, counters, holdings, is_opening)


def scene(campaign: Campaign, crew: Crew, *, secrets: bool) -> Scene:
    """Without `secrets`, nothing private is read into it."""
    rows, in_score = _rows(campaign), crew.phase == Phase.SCORE
    counters = [each for each in rows.counters if secrets or not each.private]
    each_has = [each for each in counters if each.each]
    known = crew.roll if in_score and crew.roll and (secrets or crew.roll.revealed) else None
    boxes = campaign.crew_rules.stress_boxes
    cards = [card for card in roster(campaign).cards if not card.is_beast]
    return Scene(
        everyone=tuple(_member(card, crew, rows, each_has, boxes) for card in cards),
        counts=tuple(_count(each, each.value) for each in counters if not each.each),
        counters=tuple(_count(each, each.value) for each in counters),
        in_score=in_score,
        tier=crew.tier,
        position=crew.position,
        effect=crew.effect,
        event=EventEffect.load(known.effect) if known else None,
        event_is_secret=bool(known and not known.revealed),
        is_opening=rows.is_opening,
        group=_group(campaign, crew.group_action) if crew.group_action else None,
    )


def _group(campaign: Campaign, stored: dict[str, Any]) -> Group:
    waiting = tuple(each["id"] for each in stored["hands"] if not each["faces"])
    # As on any roll, a secret's dice go among the other dice.
    counted = (Modifier(**each) for each in stored["counted"])
    plain = tuple(Modifier("other", "", "", e.dice) if e.secret else e for e in counted)
    return Group(stored["action"], campaign.action_names[stored["action"]], waiting, plain)


@cached_by(revision)
def gm_scene(campaign: Campaign) -> Scene | None:
    crew = campaign.crew if campaign.has_crew else None
    return scene(campaign, crew, secrets=True) if crew and crew.rolls_here else None


def _count(counter: Counter, value: int) -> Count:
    return Count(counter.pk, counter.name, value, counter.top, counter.private)


def _unnamed(member: Member) -> tuple[tuple[str, str], ...]:
    boxes = [box for box, text in member.boxes.items() if text == UNNAMED]
    harm = [(box, f"level {stress.HARM_BOXES[box]} harm") for box in boxes]
    traumas = [("traumas", "trauma")] if UNNAMED in member.trauma_names else []
    return (*harm, *traumas)


def _member(card: Card, crew: Crew, rows: _Rows, counters: list[Counter], boxes: int) -> MemberView:
    member = rows.members.get(card.id) or Member()
    ratings = stress.attributes([rating for _, rating in card.ratings])
    return MemberView(
        id=card.id,
        name=card.name,
        present=card.present,
        playable=card.playable,
        actions=tuple(
            Rated(n, *each, f"action-{card.id}-{n}") for n, each in enumerate(card.ratings)
        ),
        attributes=tuple(
            Rated(n, name, ratings[n], f"resist-{card.id}-{n}")
            for n, name in enumerate(crew.attribute_names)
        ),
        stress=member.stress,
        boxes=boxes,
        traumas=member.trauma_names,
        harm=member.harm,
        unnamed=_unnamed(member),
        healing=member.healing,
        load=member.load,
        capacity=member.load + (crew.roll.free_load if crew.roll else 0),
        gear=tuple((each["name"], each["load"]) for each in member.gear),
        counts=tuple(_count(each, rows.holdings.get((each.pk, card.id), 0)) for each in counters),
    )
