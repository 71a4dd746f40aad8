"""What the journal remembers of the crew's latest Score."""

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Crew, Event
from campaigns.presenters.crew.scores import MemberView, Scene
from rules.engine.crew.score import Outcome, Position

_ROLLS = ("roll.action", "roll.group", "roll.use")
_COSTS = (
    "roll.bargain",
    "harm.taken",
    "harm.named",
    "harm.resisted",
    "trauma.taken",
    "friction.added",
    "friction.burned",
)


def _of_the_score(campaign: Campaign) -> QuerySet[Event]:
    standing = Event.objects.filter(entry__campaign=campaign, entry__standing=True)
    marks = standing.filter(code__in=("score.started", "score.ended")).order_by("-id")
    for code, pk in marks.values_list("code", "pk")[:2]:
        if code == "score.started":
            return standing.filter(pk__gt=pk)
        standing = standing.filter(pk__lt=pk)
    return standing


def memories(campaign: Campaign) -> list[Event]:
    """What bears on how much Friction it has earned."""
    events = _of_the_score(campaign).filter(code__in=(*_ROLLS, *_COSTS, "clock.finished"))
    return [event for event in events if event.code not in _ROLLS or _went_badly(event)]


def _went_badly(roll: Event) -> bool:
    position = roll.values.get("position", Position.DESPERATE)
    return (position, roll.values.get("outcome")) == (Position.DESPERATE, Outcome.FAILURE)


def craving(campaign: Campaign, crew: Crew, scene: Scene) -> list[MemberView]:
    """Those with traumas who have skipped their vice, unless they took one in the last Score."""
    if not (scarred := [each for each in scene.members if each.traumas]):
        return []
    indulged = crew.downtime().filter(vice=True).values_list("character", flat=True)
    shaken = _of_the_score(campaign).filter(code="trauma.taken").values_list("character", flat=True)
    excused = {*indulged, *shaken}
    return [each for each in scarred if each.id not in excused]


def factions_have_moved(campaign: Campaign) -> bool:
    """Whether their clocks have been rolled since it ended."""
    standing = Event.objects.filter(entry__campaign=campaign, entry__standing=True)
    latest = standing.filter(Q(code="score.ended") | Q(key__startswith="clock/")).last()
    return bool(latest and latest.key)
