"""An encounter in play. Its creatures copy their stats, so no edit of the bestiary reaches them."""

from dataclasses import asdict
from typing import Any

from django.db import models

from campaigns.models.campaign import Step
from campaigns.models.characters import score
from campaigns.models.journal import State
from rules.engine.creatures import MAX_ARMOR, Attack, Creature
from rules.fields import between


class Encounter(State):
    """The card that is open from the creatures' arrival until the GM ends it."""

    class Ending(models.TextChoices):
        DEFEATED = "defeated", "They were defeated"
        FLED = "fled", "They fled"
        EVADED = "evaded", "The party got away"
        PARLEYED = "parleyed", "It ended in talk"

    # Once it is a fight: the turn of its first round, and the step to go back to.
    first_round = models.PositiveIntegerField(null=True, blank=True)
    step_before = models.CharField(max_length=5, choices=Step, default=Step.TURN)
    # The `told` of each group that players see. Kept here, a reveal is not in the way of a Change.
    revealed = models.JSONField(default=list, blank=True)
    ending = models.CharField(max_length=8, choices=Ending, blank=True)

    def __str__(self) -> str:
        return f"An encounter: {self.get_ending_display() or 'under way'}"

    @property
    def is_fight(self) -> bool:
        return self.first_round is not None


class Band(State):
    """A group of creatures of one kind, which share their attacks and their morale."""

    LIMIT = 12

    encounter = models.ForeignKey(Encounter, models.CASCADE)
    name = models.CharField(max_length=100, help_text="Players see it, once it is revealed.")
    # The key and the sentence of the event that told of their coming.
    told = models.TextField(blank=True)
    # Whom they have come upon, in a split party, and the place that they belong to, if any.
    group = models.ForeignKey("Group", models.SET_NULL, null=True, blank=True, related_name="+")
    lair = models.ForeignKey("Place", models.SET_NULL, null=True, blank=True, related_name="+")
    has_stats = models.BooleanField(default=True)
    guard = score(0, "Guard")
    armor = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_ARMOR))
    save1 = score(10, "first save")
    save2 = score(10, "second save")
    save3 = score(10, "third save")
    attacks = models.JSONField(default=list, blank=True)
    notes = models.TextField(max_length=30_000, blank=True, help_text="Only GMs see these.")
    reaction = models.TextField(max_length=10_020, blank=True, help_text="Only GMs see it.")
    # The morale checks that it has come to, and whether the last one failed.
    morale = models.PositiveSmallIntegerField(default=0, validators=between(0, 2))
    # The last turn in which one of them attacked.
    acted_in = models.PositiveIntegerField(null=True, blank=True)
    shaken = models.BooleanField("wants to flee", default=False)

    class Meta(State.Meta):
        verbose_name = "group of creatures"
        verbose_name_plural = "groups of creatures"

    def __str__(self) -> str:
        return self.name

    def as_value(self) -> Creature:
        attacks = tuple(Attack(**each | {"dice": tuple(each["dice"])}) for each in self.attacks)
        saves = (self.save1, self.save2, self.save3)
        return Creature(self.name, self.guard, self.armor, saves, attacks, self.notes)

    def take_stats(self, creature: Creature) -> None:
        self.guard, self.armor = creature.guard, creature.armor
        self.save1, self.save2, self.save3 = creature.saves
        self.attacks = [asdict(each) | {"dice": list(each.dice)} for each in creature.attacks]
        self.has_stats = True

    def fresh(self) -> dict[str, Any]:
        """The numbers of one of them who is unhurt."""
        guard, strength = self.guard, self.save1
        numbers = {"guard": guard, "guard_max": guard, "save1": strength, "save1_max": strength}
        return numbers | {"armor": self.armor}


class Foe(State):
    """One creature."""

    class Status(models.TextChoices):
        UP = "up", "Standing"
        DOWN = "down", "Down"
        DEAD = "dead", "Dead"
        FLED = "fled", "Fled"

    LIMIT = 120

    band = models.ForeignKey(Band, models.CASCADE)
    name = models.CharField(max_length=110, help_text="Players see it, once it is revealed.")
    status = models.CharField(max_length=4, choices=Status, default=Status.UP)
    guard = score(0, "Guard")
    guard_max = score(0, "full Guard")
    save1 = score(10, "first save")
    save1_max = score(10, "first save’s maximum")
    armor = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_ARMOR))
    # The page of the person that it is.
    page = models.ForeignKey("Page", models.SET_NULL, null=True, blank=True, related_name="+")
    # As on a character.
    struck = models.JSONField(default=list, blank=True)

    class Meta(State.Meta):
        verbose_name = "creature in play"
        verbose_name_plural = "creatures in play"

    def __str__(self) -> str:
        return self.name
