from dataclasses import fields
from functools import lru_cache
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models.campaign import Campaign, picture_name
from campaigns.models.journal import State
from rules.engine import conditions, dice, party
from rules.engine.events import Who
from rules.engine.party import MAX_VALUE, ItemKind, Role, Spot, Status, Wear
from rules.engine.party.sheet import MAX_SLOTS
from rules.fields import DiceField, as_value, between, choices
from rules.models.gear import ItemTraits

MAX_SCORE = 999
MAX_RATING = 4
SAVES = conditions.SAVES


class Save(NamedTuple):
    field: str
    name: str
    current: int
    maximum: int


def score(default: int, name: str) -> models.PositiveSmallIntegerField[int, int]:
    return models.PositiveSmallIntegerField(name, default=default, validators=between(0, MAX_SCORE))


def validate_guard_dice(text: str) -> None:
    if not 0 <= dice.parse(text).high <= MAX_SCORE:
        raise ValidationError(f"Guard dice must top out between 0 and {MAX_SCORE}.")


def no_ratings() -> list[int]:
    return [0] * 12


class Character(State):
    LIMIT = 100
    STATUSES = {
        Status.PRESENT.value: "With the party",
        Status.AWAY.value: "Away",
        Status.RETIRED.value: "Retired",
        Status.DEAD.value: "Dead",
    }

    ROLES = {
        Role.HERO.value: "Adventurer",
        Role.HIRELING.value: "Hireling",
        Role.BEAST.value: "Beast or cart",
    }

    name = models.CharField(max_length=60)
    status = models.CharField(max_length=8, choices=STATUSES, default="present")
    role = models.CharField(max_length=8, choices=ROLES, default="hero")
    wage = models.PositiveSmallIntegerField("wage a day", default=0, validators=between(0, 9999))
    # Whoever plays that character plays this one too.
    run_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    group = models.ForeignKey("Group", models.SET_NULL, null=True, blank=True, related_name="+")
    fed_day = models.PositiveIntegerField("the day of their last meal", default=0)
    guard = score(6, "Guard")
    guard_dice = DiceField("Guard dice", default="1d6", validators=[validate_guard_dice])
    # Six columns, so that an undo of one save is not blocked by a change to another.
    save1 = score(10, "first save")
    save1_max = score(10, "first save’s maximum")
    save2 = score(10, "second save")
    save2_max = score(10, "second save’s maximum")
    save3 = score(10, "third save")
    save3_max = score(10, "third save’s maximum")
    slots = models.PositiveSmallIntegerField(
        "own slots", default=10, validators=between(0, MAX_SLOTS)
    )
    coins = models.PositiveIntegerField(default=0, validators=between(0, MAX_VALUE))
    conditions = models.JSONField(default=list, blank=True)
    # In the order of the campaign's Action names.
    ratings = models.JSONField(default=no_ratings)
    # What the player has chosen for the next breather: the fields of their form.
    plan = models.JSONField(default=dict, blank=True)
    # In a fight: the last turn that they were struck in, the most dealt in it, and its save die.
    struck = models.JSONField(default=list, blank=True)
    # A save that the GM is waiting for, and what it is against.
    called_save = models.CharField(
        max_length=5, choices=[(each, each) for each in SAVES], blank=True, default=""
    )
    called_for = models.CharField(max_length=200, blank=True, default="")
    notes = models.TextField(
        max_length=20_000, blank=True, help_text="For the GMs and this character’s player."
    )
    gm_notes = models.TextField(
        "GM notes", max_length=20_000, blank=True, help_text="Only GMs see these."
    )
    portrait = picture_name()

    def __str__(self) -> str:
        return self.name

    @property
    def ref(self) -> Who:
        return Who(self.pk, self.name)

    def as_value(self) -> party.Character:
        return as_value(self, party.Character, conditions=tuple(self.conditions))

    def saves(self, names: list[str]) -> tuple[Save, ...]:
        return tuple(
            Save(field, name, getattr(self, field), getattr(self, f"{field}_max"))
            for field, name in zip(SAVES, names, strict=True)
        )


class Item(State, ItemTraits):
    """An item knows its holder and its offset there; slot numbers are derived."""

    LIMIT = 3000

    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True)
    container = models.ForeignKey("self", models.CASCADE, null=True, blank=True)
    offset = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_SLOTS))
    wear = models.CharField("condition", max_length=8, choices=choices(Wear), default="sound")
    uses = models.PositiveSmallIntegerField("uses left", default=0, validators=between(0, 999))
    worth = models.PositiveIntegerField("value now", default=0, validators=between(0, MAX_VALUE))
    hits = models.PositiveIntegerField(default=0)
    worn = models.BooleanField(default=False)
    in_hand = models.BooleanField(default=False)
    heavy = models.BooleanField("heavy: too much for one person", default=False)
    # These four say where it is while nobody has it.
    spot = models.CharField(max_length=6, choices=choices(Spot), default="stash")
    pile = models.CharField(max_length=200, blank=True, default="")
    group = models.ForeignKey("Group", models.SET_NULL, null=True, blank=True, related_name="+")
    place = models.ForeignKey("Place", models.SET_NULL, null=True, blank=True, related_name="+")
    to_restock = models.BooleanField(default=False)
    notes = models.TextField(max_length=2000, blank=True, help_text="Every player can read these.")
    gm_notes = models.TextField(
        "GM notes", max_length=2000, blank=True, default="", help_text="Only GMs see these."
    )

    @classmethod
    def values_of(cls, campaign: Campaign) -> dict[int, party.Item]:
        """Without the cost of making a model instance of each."""
        rows = cls.objects.filter(campaign=campaign, archived=False)
        columns = [each.name for each in fields(party.Item)]
        items = (_item_value(*row) for row in rows.values_list(*columns))
        return {item.id: item for item in items}

    def as_value(self) -> party.Item:
        return as_value(self, party.Item)

    @property
    def carrier_id(self) -> int | None:
        return (self.container or self).character_id

    def tidy(self, *, fill: bool) -> None:
        """Keep the fields that depend on the kind in step with it, after an edit.

        With `fill`, a consumable that has no uses yet gets all of them.
        """
        if self.kind == ItemKind.CONSUMABLE:
            self.uses = self.uses or (self.max_uses if fill else 0)
            self.max_uses = max(self.max_uses, self.uses)
        if self.kind == ItemKind.TREASURE and not self.hits:
            self.worth = self.value
        if self.kind == ItemKind.CONTAINER and self.wear == Wear.BROKEN:
            self.wear = Wear.DAMAGED
        if self.kind in (ItemKind.CONSUMABLE, ItemKind.TREASURE):
            self.wear = Wear.SOUND


# Few items change from one turn to the next, and a frozen value is slow to make.
_item_value = lru_cache(500)(party.Item)
