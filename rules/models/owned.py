from typing import Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Q

OwnedModel = TypeVar("OwnedModel", bound="Owned")


class OwnedManager(models.Manager[OwnedModel]):
    def open_to(self, user: Any) -> models.QuerySet[OwnedModel]:
        """The shared library, and the user's own."""
        return self.filter(Q(owner=None) | Q(owner=user))


class Owned(models.Model):
    """A GM's private table, creature, order or environment. With no owner, it is shared."""

    name = models.CharField(max_length=100)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, editable=False
    )

    objects: ClassVar[OwnedManager[Self]] = OwnedManager()

    class Meta:
        abstract = True
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name
