from django.conf import settings
from django.db import models


class LastChange(models.Model):
    """What a GM last edited or deleted in their library, as it was before."""

    class Kind(models.TextChoices):
        EDIT = "edit"
        DELETION = "deletion"
        # An edit was undone, and what is kept here is that edit.
        REVERSAL = "reversal"

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    name = models.CharField(max_length=100)
    before = models.JSONField()

    def __str__(self) -> str:
        if self.kind == self.Kind.REVERSAL:
            return f"Redo the edit of {self.name}"
        return f"Undo the {self.kind} of {self.name}"
