"""What a campaign uses of one GM's library goes with it to the next, as it would in a file."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model

from campaigns.models import Campaign
from campaigns.models.paths import library_references, path_to_campaign
from campaigns.transfer import library
from campaigns.transfer.fetching import Records, library_used
from campaigns.transfer.reading import Contents
from campaigns.transfer.sections import LIBRARY, SECTIONS, Record, Section


def take_along(campaign: Campaign, old: User, new: User) -> None:
    """The new owner gets copies, and the campaign points to those. Call it under its lock."""
    by_model = {section.model: section for section in SECTIONS}
    holders, used = [], Records()
    for model, field in library_references():
        ours = {path_to_campaign(model): campaign.pk, f"{field.name}__owner": old}
        rows = model._base_manager.filter(**ours)
        ids = list(rows.order_by().values_list(field.name, flat=True).distinct())
        holders += [(rows.filter(**{field.name: pk}), field, pk) for pk in ids]
        section = by_model[model]
        blank = dict.fromkeys(section.references)
        used.setdefault(section, []).extend(blank | {field.name: pk} for pk in ids)
    if not holders:
        return
    found = library_used(used, old)
    lists = {each.model: [_row(each, record) for record in found[each]] for each in LIBRARY}
    copies = library.adopt_tables(Contents(campaign, None, None, lists), new)
    for rows, field, pk in holders:
        rows.update(**{field.name: copies[field.remote_field.model][pk]})


def _row(section: Section, record: Record) -> Any:
    row: Model = section.model()
    vars(row).update({section.columns[name]: value for name, value in record.items()})
    return row
