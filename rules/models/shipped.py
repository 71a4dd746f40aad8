from typing import TypeVar

from django.db import models

LibraryRow = TypeVar("LibraryRow", bound=models.Model)


class Shipped(models.Model):
    """A library row that came with Grindstone. It outlives that row, so the row stays deleted."""

    model = models.CharField(max_length=40)
    key = models.CharField(max_length=120)
    # None once the row is known to be gone, since SQLite may give its id to another.
    row_id = models.BigIntegerField(null=True)
    # Each field as it was last shipped, to tell an admin's edit by. One that is not here had its
    # default. None where an admin's own row of that name came first, and stands in for ours.
    fingerprint = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "key"], name="shipped_once")]

    def __str__(self) -> str:
        return f"{self.model} {self.key}"


def shipped_row(model: type[LibraryRow], key: str) -> LibraryRow | None:
    """Whatever it is called by now. None if an admin has deleted it."""
    shipped = Shipped.objects.filter(model=model.__name__, key=key)
    return model._default_manager.filter(pk__in=shipped.values("row_id")).first()
