"""A campaign under its lock: what an action reads, changes and tells."""

from collections import defaultdict
from dataclasses import asdict
from functools import cached_property
from random import SystemRandom
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model

from campaigns.journal.changes import Tracker
from campaigns.models import (
    Boon,
    Campaign,
    Character,
    Clock,
    Entry,
    Event,
    History,
    Item,
    Spoor,
    State,
    Timer,
)
from rules.engine import events, inventory
from rules.engine.errors import Refusal
from rules.engine.party import Item as ItemValue
from rules.engine.party import Party
from rules.engine.roller import Roller
from rules.engine.words import excerpt
from rules.fields import assign

StateRow = TypeVar("StateRow", bound=State)

# How many of each a campaign can have at once.
LIMITS: dict[type[State], int] = {Character: 100, Item: 3000, Timer: 50, Clock: 100, Boon: 200}

RANDOM = SystemRandom()


class Game:
    def __init__(self, campaign: Campaign, entry: Entry) -> None:
        self.tracker = Tracker()
        self.campaign = self.tracker.watch(campaign)
        self.entry = entry
        self._history: list[History] = []
        self._loaded: set[type[State]] = set()
        self._party: Party | None = None
        if campaign.expedition:
            self.tracker.watch(campaign.expedition)

    def all(self, model: type[StateRow]) -> list[StateRow]:
        """The campaign's rows that are not archived, as this entry has left them so far."""
        if model not in self._loaded:
            self._loaded.add(model)
            for row in model._default_manager.filter(campaign=self.campaign, archived=False):
                self.tracker.watch(row)
        return [row for row in self.tracker.rows(model) if not row.archived]

    def get(self, model: type[StateRow], pk: int) -> StateRow:
        row = self.tracker.find(model, pk)
        if row is None:
            found = model._default_manager.filter(campaign=self.campaign, pk=pk).first()
            row = found and self.tracker.watch(found)
        if row is None or row.archived:
            raise Refusal(f"That {model._meta.verbose_name} is no longer there.")
        return row

    def create(self, row: StateRow) -> StateRow:
        limit = LIMITS.get(type(row))
        if limit and len(self.all(type(row))) >= limit:
            raise Refusal(f"A campaign can have {limit} {row._meta.verbose_name_plural} at once.")
        row.campaign = self.campaign
        row.save()
        return self.tracker.watch(row, created=True)

    def depend_on(self, row: Model, *fields: str) -> None:
        """This entry can be undone only while these fields hold what they hold after it."""
        self.tracker.pin(row, *fields)

    @cached_property
    def _stored_items(self) -> dict[int, ItemValue]:
        return Item.values_of(self.campaign)

    @property
    def party(self) -> Party:
        """As this entry has left it so far. Only the items that it has touched are held as rows."""
        items = self._stored_items | {row.pk: row.as_value() for row in self.tracker.rows(Item)}
        self._party = Party(
            {row.pk: row.as_value() for row in self.all(Character)},
            {pk: item for pk, item in items.items() if not item.archived},
        )
        return self._party

    @party.setter
    def party(self, party: Party) -> None:
        """Takes the engine's answer to the party that was last read."""
        assert self._party is not None
        for character in party.characters.values():
            if character is not self._party.characters[character.id]:
                assign(self.get(Character, character.id), character)
        changed = [pk for pk, item in party.items.items() if item is not self._party.items[pk]]
        for row in Item.objects.filter(pk__in=changed):
            assign(self.tracker.watch(row), party.items[row.pk])
        self._party = party

    def roller(self, given: dict[str, Any] | None = None) -> Roller:
        return Roller(RANDOM, given or {})

    def label(self, text: str) -> None:
        """Name the entry, to follow "Undo"."""
        self.entry.label = excerpt(text, 120)

    def tell(self, *told: events.Event) -> None:
        self.record(*(Event(**asdict(event)) for event in told))

    def record(self, *rows: History) -> None:
        self._history += rows

    @property
    def events(self) -> list[Event]:
        return [row for row in self._history if isinstance(row, Event)]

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
            places = [spoor.environment_id for spoor in self.all(Spoor)]
            if len(set(places)) < len(places):
                raise Refusal("Only one spoor can wait in an environment.")

    def save(self) -> bool:
        """Store the changes and their entry. False if there was nothing to store."""
        self.validate()
        self.entry.changes = self.tracker.save()
        if not (self._history or any(change["before"] for change in self.entry.changes)):
            return False
        self.entry.save()
        by_model: dict[type[History], list[History]] = defaultdict(list)
        for row in self._history:
            row.entry = self.entry
            by_model[type(row)].append(row)
        for model, rows in by_model.items():
            model._default_manager.bulk_create(rows)
        return True
