from collections import defaultdict
from functools import cached_property

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine import creatures, dice
from rules.engine.conditions import MAX_CONDITION_LENGTH, MAX_CONDITIONS, read_conditions
from rules.engine.library import links, tables
from rules.fields import DiceField, between, refusal_as_invalid
from rules.models.bestiary import Creature
from rules.models.owned import Owned

ROW_COLUMNS = ("low", "high", "text", "appearing", "sign", "note")


def validate_table_dice(text: str) -> None:
    with refusal_as_invalid():
        tables.table_dice(text)


class Table(Owned):
    dice = DiceField(validators=[validate_table_dice], help_text="Such as d12, 2d6, d% or d66.")

    def value(self, among: "Namesakes | None" = None) -> tables.RollTable:
        found = self.rows.values_list("id", "creatures", *ROW_COLUMNS)
        bestiary = Creature.objects.in_bulk({creature for _, creature, *_ in found if creature})
        met: dict[int, list[creatures.Creature]] = defaultdict(list)
        for pk, creature in sorted(each[:2] for each in found if each[1] in bestiary):
            met[pk].append(bestiary[creature].value())
        columns = {pk: dict(zip(ROW_COLUMNS, held, strict=True)) for pk, _, *held in found}
        rows = (tables.Row(**held, creatures=tuple(met[pk])) for pk, held in columns.items())
        find = (among or Namesakes(self.owner_id)).find
        return tables.RollTable(self.name, dice.parse(self.dice), tuple(rows), self.pk, find)


class Namesakes:
    """The table that a name in a link means: the owner's oldest, and else the shared one."""

    def __init__(self, owner_id: int | None) -> None:
        self.owner_id = owner_id
        self._found: dict[int, tables.RollTable] = {}

    @cached_property
    def _tables(self) -> dict[str, Table]:
        every = sorted(
            Table.objects.open_to(self.owner_id), key=lambda each: (bool(each.owner_id), -each.pk)
        )
        return {links.key(table.name): table for table in every}

    def table(self, name: str) -> Table | None:
        return self._tables.get(links.key(name))

    def find(self, name: str) -> tables.RollTable | None:
        if (table := self.table(name)) is None:
            return None
        if table.pk not in self._found:
            self._found[table.pk] = table.value(self)
        return self._found[table.pk]


class Row(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="rows")
    low = models.IntegerField("from", validators=between(-dice.MAX_TOTAL, dice.MAX_TOTAL))
    high = models.IntegerField(
        "to", blank=True, validators=between(-dice.MAX_TOTAL, dice.MAX_TOTAL)
    )
    text = models.CharField(max_length=tables.MAX_TEXT, help_text="Dice in the text are rolled.")
    appearing = DiceField("number appearing", blank=True)
    sign = models.CharField(
        max_length=tables.MAX_SIGN, blank=True, help_text="What the party finds on Spoor."
    )
    note = models.TextField(
        "GM’s note", max_length=10_000, blank=True, default="", help_text="Reveal never shows it."
    )
    creatures = models.ManyToManyField(Creature, blank=True, related_name="rows")

    class Meta:
        ordering = ["low", "high", "id"]

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"

    def clean(self) -> None:
        if self.high is None:
            self.high = self.low
        if self.low is not None and self.high < self.low:
            raise ValidationError(f"A row cannot run from {self.low} down to {self.high}.")


def validate_conditions(text: str) -> None:
    with refusal_as_invalid():
        read_conditions(text)


class GrindOrder(Owned):
    conditions = models.TextField(
        max_length=MAX_CONDITIONS * (MAX_CONDITION_LENGTH + 2),
        validators=[validate_conditions],
        help_text="In the order that the first draft’s Grind gives them, a line each.",
    )

    class Meta(Owned.Meta):
        verbose_name = "Grind order"

    def value(self) -> tuple[str, ...]:
        return read_conditions(self.conditions)


class Environment(Owned):
    # RESTRICT, so that a table in use cannot be deleted, but can go along with its owner.
    events = models.ForeignKey(Table, models.RESTRICT, null=True, blank=True, related_name="+")
    encounters = models.ForeignKey(Table, models.RESTRICT, null=True, blank=True, related_name="+")
    grind_order = models.ForeignKey(
        GrindOrder, models.RESTRICT, null=True, blank=True, verbose_name="Grind order"
    )
    usual_step = models.CharField(
        max_length=5,
        blank=True,
        default="",
        choices=[("", "Keep the party’s"), ("turn", "Dungeon turn"), ("watch", "Watch")],
        help_text="Going there sets it.",
    )
    light = models.CharField(
        "it is lit",
        max_length=6,
        blank=True,
        default="always",
        choices=[
            ("", "Dark by the turn, daylight by the watch"),
            ("always", "Always"),
            ("day", "By day"),
            ("never", "Never"),
        ],
    )

    def lit(self, step: str) -> str:
        """Its `light`, or by default what goes with the length of its turns."""
        return self.light or ("day" if (self.usual_step or step) == "watch" else "never")

    def value(self) -> tables.Environment:
        return tables.Environment(
            self.events.value() if self.events else None,
            self.encounters.value() if self.encounters else None,
            self.grind_order.value() if self.grind_order else (),
        )
