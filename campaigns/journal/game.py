"""A campaign under its lock: what an action reads, changes and tells."""

from collections import defaultdict
from functools import cached_property
from random import SystemRandom
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model

from campaigns.journal.changes import Tracker, values_of
from campaigns.models import (
    Campaign,
    Character,
    Entry,
    Event,
    History,
    Involvement,
    Item,
    Spoor,
    State,
)
from rules.engine import events
from rules.engine.errors import Refusal
from rules.engine.party import Item as ItemValue
from rules.engine.party import Party, inventory
from rules.engine.roller import Roller
from rules.engine.words import excerpt
from rules.fields import as_row, assign

StateRow = TypeVar("StateRow", bound=State)

# How many of each a campaign can have at once.
LIMITS: dict[type[State], int] = {each: each.LIMIT for each in State.__subclasses__() if each.LIMIT}

RANDOM = SystemRandom()


def _involvement(event: Event, other: events.Who | events.What) -> Involvement:
    if isinstance(other, events.Who):
        return Involvement(event=event, character_id=other.id)
    return Involvement(event=event, item_id=other.id)


class Game:
    def __init__(self, campaign: Campaign, entry: Entry) -> None:
        self.tracker = Tracker()
        self.campaign = self.tracker.watch(campaign)
        self.entry = entry
        # It is run for a preview, and will not be stored.
        self.is_rehearsal = False
        self.history: list[History] = []
        self._loaded: set[type[State]] = set()
        self._party: Party | None = None
        # While a play is run again: the rows that it made before, to be taken up if they are alike.
        self.made_before: list[State] = []
        # Once it is saved: every row that it made, changed or rests on, but for its own history.
        self.changed: list[Model] = []
        if campaign.expedition:
            self.tracker.watch(campaign.expedition)

    def all(self, model: type[StateRow]) -> list[StateRow]:
        """The campaign's rows that are not archived, as this entry has left them so far."""
        if model not in self._loaded:
            self._loaded.add(model)
            for row in model.in_play(self.campaign):
                self.tracker.watch(row)
        return [row for row in self.tracker.rows(model) if not row.archived]

    def get(self, model: type[StateRow], pk: int) -> StateRow:
        row = self.tracker.find(model, pk)
        if row is None and (stored := model.find(self.campaign, pk)):
            row = self.tracker.watch(stored)
        if row is None or row.archived:
            raise Refusal(f"That {model._meta.verbose_name} is no longer there.")
        return row

    def read_ahead(self, model: type[State], *pks: int | None) -> None:
        """One query for several rows that `get` will be asked for."""
        if wanted := [pk for pk in pks if pk and not self.tracker.find(model, pk)]:
            for row in model.of(self.campaign).filter(pk__in=wanted):
                self.tracker.watch(row)

    def create(self, row: StateRow) -> StateRow:
        return self.create_all([row])[0]

    def create_all(self, rows: list[StateRow]) -> list[StateRow]:
        """Rows of one model, in one query."""
        model = type(rows[0])
        if (limit := LIMITS.get(model)) and self._count(model) + len(rows) > limit:
            raise Refusal(
                f"A campaign can have {limit:,} {model._meta.verbose_name_plural} at once."
            )
        for row in rows:
            row.campaign = self.campaign
        made = [self._made_before(row) or row for row in rows]
        for row in model._default_manager.bulk_create([row for row in made if row.pk is None]):
            self.tracker.watch(row, created=True)
        return made

    def _count(self, model: type[State]) -> int:
        if model in self._loaded or any(self.tracker.rows(model)):
            return len(self.all(model))
        return model._default_manager.filter(campaign=self.campaign, archived=False).count()

    def _made_before(self, row: StateRow) -> StateRow | None:
        wanted = values_of(row) | {"archived": True}
        for old in self.made_before:
            if type(old) is type(row) and values_of(old) | {"id": None} == wanted:
                old.archived = False
                return old
        return None

    def depend_on(self, row: Model, *fields: str) -> None:
        """This entry rests on these fields, changed or not.

        It can be undone only while they hold what they hold after it, and it is in the way of
        undoing whatever set them.
        """
        self.tracker.pin(row, *fields)

    @cached_property
    def _stored_items(self) -> dict[int, ItemValue]:
        return Item.values_of(self.campaign)

    @cached_property
    def stored_spots(self) -> set[tuple[str, int | None]]:
        """Each spot and place where something lay before this entry, to spare reading the party."""
        loose = Item.objects.filter(
            campaign=self.campaign, character=None, container=None, archived=False
        )
        return set(loose.values_list("spot", "place"))

    @property
    def party(self) -> Party:
        """As this entry has left it so far. Only the items that it has touched are held as rows."""
        items = self._stored_items | {row.pk: row.as_value() for row in self.tracker.rows(Item)}
        rules = self.campaign.rules
        self._party = Party(
            {row.pk: row.as_value() for row in self.all(Character)},
            {pk: item for pk, item in items.items() if not item.archived},
            rules.hirelings_count,
            self.campaign.is_afield,
            rules.conditions,
        )
        return self._party

    @party.setter
    def party(self, party: Party) -> None:
        """Takes the engine's answer to the party that was last read."""
        assert self._party is not None
        for character in party.characters.values():
            if character is not (was := self._party.characters[character.id]):
                self._take(self.get(Character, character.id), was, character, "guard", "conditions")
        changed = [pk for pk, item in party.items.items() if item is not self._party.items[pk]]
        for row in Item.objects.filter(pk__in=changed) if changed else ():
            self._take(
                self.tracker.watch(row), self._party.items[row.pk], party.items[row.pk], "wear"
            )
        self._party = party

    def _take(self, row: State, was: Any, now: Any, *harmed: str) -> None:
        assign(row, now)
        if now == was:
            # Harm that found nothing left to harm did so because of what came before it.
            self.depend_on(row, *harmed)

    def roller(self, given: dict[str, Any] | None = None) -> Roller:
        return Roller(SystemRandom() if self.is_rehearsal else RANDOM, given or {})

    def label(self, text: str) -> None:
        """Name the entry, to follow "Undo"."""
        self.entry.label = excerpt(text, 120)

    def log(self, *told: events.Event) -> None:
        for event in told:
            row = as_row(event, Event, but="others")
            self.record(row, *(_involvement(row, other) for other in event.others))

    def record(self, *rows: History) -> None:
        self.history += rows

    @property
    def events(self) -> list[Event]:
        return [row for row in self.history if isinstance(row, Event)]

    @property
    def party_changed(self) -> bool:
        return self.tracker.touched(Character, Item)

    def validate(self) -> None:
        """What must hold after every entry, an undo included."""
        try:
            self.campaign.clean()
        except ValidationError as error:
            raise Refusal(error.message) from error
        if self.party_changed:
            inventory.validate(self.party)
        if self.tracker.touched(Spoor):
            waiting_in = [spoor.environment_id for spoor in self.all(Spoor)]
            if len(set(waiting_in)) < len(waiting_in):
                raise Refusal("Only one spoor can wait in an environment.")

    def save(self) -> bool:
        """Store the changes and their entry. False if there was nothing to store."""
        self.validate()
        touched = (
            each
            for each in self.tracker.everything()
            if each.created or each.pinned or each.changed()
        )
        self.changed = [each.row for each in touched]
        self.entry.changes = self.tracker.save()
        if not (self.history or any(change["before"] for change in self.entry.changes)):
            return False
        self.entry.save()
        by_model: dict[type[History], list[History]] = defaultdict(list)
        for row in self.history:
            row.entry = self.entry
            by_model[type(row)].append(row)
        for model, rows in by_model.items():
            model._default_manager.bulk_create(rows)
        return True
