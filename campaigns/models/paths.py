from django.db.models import Model

from campaigns.models.campaign import Campaign


def path_to_campaign(model: type[Model]) -> str:
    """The lookup from a model to its campaign: "entry__campaign" for an event."""
    paths = [(model, "")]
    for here, path in paths:
        for field in here._meta.fields:
            if isinstance(field.related_model, type) and not field.null:
                if field.related_model is Campaign:
                    return path + field.name
                paths.append((field.related_model, f"{path}{field.name}__"))
    raise LookupError(f"{model.__name__} belongs to no campaign.")
