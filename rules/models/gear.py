from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine.creatures import MAX_ARMOR
from rules.engine.party import MAX_VALUE, ItemKind
from rules.engine.party.sheet import MAX_SLOTS
from rules.fields import DamageField, between, choices


class ItemTraits(models.Model):
    """What a line of the gear list and an item made from it have in common."""

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=12, choices=choices(ItemKind), default="equipment")
    size = models.PositiveSmallIntegerField(
        default=1, validators=between(0, MAX_SLOTS), help_text="In slots. 0 is a trinket."
    )
    max_uses = models.PositiveSmallIntegerField(
        "uses when full", default=0, validators=between(0, 999)
    )
    capacity = models.PositiveSmallIntegerField(
        default=0, validators=between(0, MAX_SLOTS), help_text="The slots that it adds."
    )
    value = models.PositiveIntegerField(default=0, validators=between(0, MAX_VALUE))
    is_armor = models.BooleanField("full armor", default=False)
    is_sack = models.BooleanField("a sack, carried in hand", default=False)
    is_ration = models.BooleanField("a ration", default=False)
    burn_minutes = models.PositiveIntegerField(
        "minutes of light", default=0, validators=between(0, 100_000)
    )
    light_part = models.CharField(
        "lamp or fuel",
        max_length=4,
        blank=True,
        default="",
        choices=[
            ("", "Neither"),
            ("lamp", "A lamp, which burns fuel"),
            ("fuel", "Fuel for a lamp"),
        ],
    )

    damage = DamageField(
        "damage die", blank=True, default="", help_text="For a weapon: d8, or d8+d8 for the higher."
    )
    armor = models.PositiveSmallIntegerField(
        default=0,
        blank=True,
        validators=between(0, MAX_ARMOR),
        help_text="While it is worn or in hand.",
    )
    blast = models.BooleanField("blast: it strikes several targets at once", default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        self.armor = self.armor or 0
        if self.kind == ItemKind.CONSUMABLE and not self.max_uses:
            raise ValidationError("A consumable needs at least one use.")
        if self.kind == ItemKind.CONTAINER and not (self.capacity and self.size):
            raise ValidationError("A container needs a capacity, and a size of at least 1.")
        if self.is_ration and self.kind != ItemKind.CONSUMABLE:
            raise ValidationError("A ration must be a consumable.")

    def traits(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in ItemTraits._meta.fields}


class ForSale(ItemTraits):
    """A line of a gear list."""

    in_kit = models.BooleanField("in the starting kit", default=False)
    price = models.PositiveIntegerField(
        default=0,
        blank=True,
        validators=between(0, MAX_VALUE),
        help_text="In coins. At 0, it is not sold.",
    )

    class Meta:
        abstract = True

    def clean(self) -> None:
        self.price = self.price or 0
        super().clean()


class Gear(ForSale):
    """The admin's gear list, which every campaign has."""

    class Meta:
        ordering = ["name", "id"]
        verbose_name = "line of the gear list"
        verbose_name_plural = "lines of the gear list"
