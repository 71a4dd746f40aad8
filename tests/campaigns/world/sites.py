"""A site, in the world. The party stands at its first place."""

from campaigns.actions.world import keys, walking
from campaigns.models import Exit, Group, Place
from rules.importers.world import read_site

KEY = """# Mill
XSITE
## 1. Yard
XPLACE
Loot: XLOOT
Exits: door to 2; XHATCH (secret) to 3
## 2. XLOFT
Read aloud: XWORDS
## 3. XCELLAR
"""


def furnish(table):
    """Returns the ids that routes take."""
    site = table.act(keys.import_site, read_site(KEY), table.expedition.environment, {})
    yard = Place.objects.filter(site=site).first()
    table.act(walking.start_at, yard.pk)
    return {
        "site_id": site.pk,
        "place_id": yard.pk,
        "exit_id": Exit.objects.filter(origin=yard).first().pk,
        "group_id": Group.objects.get(place=yard).pk,
    }
