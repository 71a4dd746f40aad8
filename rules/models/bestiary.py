from typing import Self

from django.db import models

from rules.engine import creatures
from rules.engine.library import stat_line
from rules.fields import between, refusal_as_invalid
from rules.models.owned import Owned


def validate_attacks(text: str) -> None:
    with refusal_as_invalid():
        stat_line.read_attacks(text)


def _save(name: str) -> "models.PositiveSmallIntegerField[int, int]":
    limits = between(0, stat_line.MAX_SAVE)
    return models.PositiveSmallIntegerField(name, default=10, validators=limits)


class Creature(Owned):
    guard = models.PositiveSmallIntegerField(default=3, validators=between(0, stat_line.MAX_GUARD))
    armor = models.PositiveSmallIntegerField(default=0, validators=between(0, creatures.MAX_ARMOR))
    first_save = _save("STR")
    second_save = _save("DEX")
    third_save = _save("WIL")
    attacks = models.CharField(
        max_length=2000,
        blank=True,
        validators=[validate_attacks],
        help_text="Such as: claws (d6+d6), brine (d8, blast), cold hand (d8, ignores armor)",
    )
    notes = models.TextField(
        max_length=stat_line.MAX_NOTES, blank=True, help_text="Only GMs read these."
    )

    @classmethod
    def of(cls, value: creatures.Creature) -> Self:
        made = cls(name=value.name, guard=value.guard, armor=value.armor, notes=value.notes)
        made.first_save, made.second_save, made.third_save = value.saves
        made.attacks = ", ".join(map(str, value.attacks))
        return made

    def value(self) -> creatures.Creature:
        saves = self.first_save, self.second_save, self.third_save
        attacks = stat_line.read_attacks(self.attacks)
        return creatures.Creature(self.name, self.guard, self.armor, saves, attacks, self.notes)

    @property
    def line(self) -> str:
        return stat_line.write(self.value())
