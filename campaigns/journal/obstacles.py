"""Finding the later entries that stand in the way of undoing or changing an earlier one."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from django.db.models import Q, QuerySet

from campaigns.journal.changes import Cell, Change, cells, is_creation
from campaigns.models import Entry, Event, Involvement
from rules.engine.errors import Refusal

_Test = Callable[[list[Change]], bool]

_MOST_NAMED = 5
# For each model, the fields that `Game.validate` looks at.
_VALIDATED = {
    "Campaign": {"ruleset_id", "crew_ruleset_id"},
    "Character": {"archived", "slots"},
    "Item": {"archived", "character_id", "container_id", "offset", "size", "capacity", "kind"},
    "Spoor": {"archived", "environment_id"},
}
_PARTY = {"Character", "Item"}


class UndoBlocked(Refusal):
    """`later` has to go first, and then the `others`."""

    def __init__(self, later: Entry, others: Collection[Entry] = ()) -> None:
        super().__init__(
            f"A later change is in the way: {later.label}, by {later.author}. Undo that first."
        )
        self.later, self.others = later, others


def touching(wanted: Collection[Cell], changed: Collection[Cell] = ()) -> _Test:
    """Matches changes that set or rest on any of `wanted`, or that set any of `changed`."""

    def test(changes: list[Change]) -> bool:
        return any(cell in wanted for cell in cells(changes, "after")) or any(
            cell in changed for cell in cells(changes, "before")
        )

    return test


def clashing(models: set[str]) -> _Test:
    """Matches what may have left no room for these models' rows to be as they were."""
    rivals = models | _PARTY if models & _PARTY else models
    return lambda changes: any(
        model in rivals and name in _VALIDATED.get(model, ())
        for model, _, name in cells(changes, "before")
    )


def refuse_if_any(after: Entry, test: _Test, but: Collection[int] = ()) -> None:
    _refuse(_matching(after, test, but))


def refuse_if_told_of(after: Entry, changes: list[Change], but: Collection[int]) -> None:
    """A character or an item cannot be unmade from under a later event that involves it."""
    made = [each for each in changes if is_creation(each) and each["model"] in _PARTY]
    if not made:
        return
    named = Q(character__in=[each["id"] for each in made if each["model"] == "Character"])
    named |= Q(item__in=[each["id"] for each in made if each["model"] == "Item"])
    told = Q(pk__in=Event.objects.filter(named).values("entry"))
    told |= Q(pk__in=Involvement.objects.filter(named).values("entry"))
    _refuse(_later(after).filter(told, standing=True).exclude(pk__in=but).iterator())


def _refuse(found: Iterator[Entry]) -> None:
    if named := list(islice(found, _MOST_NAMED)):
        raise UndoBlocked(named[0], named[1:])


def _later(entry: Entry) -> QuerySet[Entry]:
    later = Entry.objects.filter(campaign=entry.campaign_id, pk__gt=entry.pk)
    return later.filter(kind__in=(Entry.Kind.EDIT, Entry.Kind.PLAY)).order_by("-id")


def _matching(after: Entry, test: _Test, but: Collection[int]) -> Iterator[Entry]:
    """The latest first. What a Change replaced is still in force, under that Change's name."""
    replaced: dict[int, Entry] = {}
    named = set(but)
    for entry in _later(after).iterator(chunk_size=100):
        standing = entry if entry.standing else replaced.get(entry.pk)
        if standing is None:
            continue
        if entry.replaces:
            replaced[entry.replaces] = standing
        if standing.pk not in named and test(entry.changes or []):
            named.add(standing.pk)
            yield standing
