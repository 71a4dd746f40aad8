from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, Model, Q, QuerySet

from campaigns.models.campaign import Campaign
from rules.models import Owned


def path_to_campaign(model: type[Model]) -> str:
    """The lookup from a model to its campaign: "entry__campaign" for an event."""
    if model is Campaign:
        return "pk"
    paths = [(model, "")]
    for here, path in paths:
        for field in here._meta.fields:
            if isinstance(field.related_model, type) and not field.null:
                if field.related_model is Campaign:
                    return path + field.name
                paths.append((field.related_model, f"{path}{field.name}__"))
    raise LookupError(f"{model.__name__} belongs to no campaign.")


def library_references() -> Iterator[tuple[type[Model], "ForeignKey[Any, Any]"]]:
    """Each field by which a campaign points to something in a GM's library."""
    for model in apps.get_app_config("campaigns").get_models():
        for field in model._meta.fields:
            if isinstance(field, ForeignKey) and issubclass(field.remote_field.model, Owned):
                yield model, field


def campaigns_using(model: type[Owned] = Owned, **which: Any) -> QuerySet[Campaign]:
    """Those that point to such a row, in play or in their history. Deleted ones count."""
    used = Q(pk__in=[])
    for holder, field in library_references():
        if issubclass(field.remote_field.model, model):
            where = {f"{field.name}__{name}": value for name, value in which.items()}
            rows = holder._base_manager.filter(**where)
            used |= Q(pk__in=rows.values(path_to_campaign(holder)))
    return Campaign._base_manager.filter(used)
