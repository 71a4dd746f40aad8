from typing import Any

from django.contrib.auth.models import User

from campaigns.models import Campaign, Character, Crew, Expedition, Item
from campaigns.transfer import invariants, library, opening, reading, sections
from campaigns.transfer.reading import Contents
from campaigns.transfer.sections import Ids, Section
from rules import storage

BATCH = 1000


def import_campaign(data: bytes, owner: User) -> Campaign:
    """Make a new campaign from an export. All of it is checked before any of it is written."""
    contents = reading.read(opening.open_file(data))
    invariants.check(contents)
    library.adopt_rules(contents)
    with storage.opened(owner):
        return _store(contents, owner)


def _store(contents: Contents, owner: User) -> Campaign:
    # No journal and no lock: nobody can reach this campaign until the transaction ends.
    campaign, ids = contents.campaign, library.adopt_tables(contents, owner)

    # These point at rows that are not there yet, so they are filled in last.
    expedition, crew = campaign.expedition_id, campaign.crew_id
    packed = [(item, item.container_id) for item in contents.all(Item) if item.container_id]
    campaign.expedition_id = campaign.crew_id = None
    for item, _ in packed:
        item.container_id = None

    campaign.owner = owner
    campaign.save()
    campaign.gms.add(owner)
    for section in (*sections.STATE, sections.ENTRIES):
        _insert(section, contents, ids, campaign_id=campaign.pk)
    for section in sections.HISTORY:
        _insert(section, contents, ids)

    for item, container in packed:
        item.container_id = ids[Item][container]
    Item.objects.bulk_update([item for item, _ in packed], ["container"], BATCH)
    planning = [each for each in contents.all(Character) if each.plan]
    for character in planning:
        character.plan = sections.renumber_plan(character.plan, ids[Item].__getitem__)
    Character.objects.bulk_update(planning, ["plan"], BATCH)
    campaign.expedition_id = expedition and ids[Expedition][expedition]
    campaign.crew_id = crew and ids[Crew][crew]
    campaign.save(update_fields=["expedition", "crew"])
    return campaign


def _insert(section: Section, contents: Contents, ids: Ids, **given: Any) -> None:
    """In the file's order, which the order of the new ids then keeps."""
    rows = contents.all(section.model)
    local = [row.pk for row in rows]
    for row in rows:
        held = vars(row)
        held.update(given, id=None)
        for name, model in section.references.items():
            if held[column := f"{name}_id"]:
                held[column] = ids[model][held[column]]
    section.model._default_manager.bulk_create(rows, batch_size=BATCH)
    ids[section.model] = {pk: row.pk for pk, row in zip(local, rows, strict=True)}
