"""What 1.2.0 keeps in another shape, from a database of 1.1.0 and from its export."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from campaigns.models import Item, Page
from tests.campaigns.exports.files import imported
from tests.hosting.make_release import environment
from tests.server import Server

OLD = Path(__file__).parent / "1.1.0"
PAGES = [("The abbot is the traitor.", "gms"), ("The water is rising.", "everyone")]
LOOSE = [("Bronze idol", "hauled"), ("Tent", "ground")]


def test_a_database(tmp_path):
    file = tmp_path / "grindstone.sqlite3"
    file.write_bytes(gzip.decompress((OLD / "grindstone.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as database, database:
        [(stair, bram)] = database.execute("""
            SELECT campaign_id, c.id FROM campaigns_character c
            JOIN campaigns_campaign p ON p.id = campaign_id JOIN auth_user u ON u.id = owner_id
            WHERE c.name = 'Bram' AND username = 'gm'""")
        database.executescript(f"""
            UPDATE campaigns_event SET pinned = 1 WHERE text LIKE 'The % is %r%.' AND kind = 'note';
            UPDATE campaigns_character SET role = 'beast', coins = 7 WHERE id = {bram};
            UPDATE campaigns_item SET name = 'lantern' WHERE name = 'Crowbar';
            UPDATE rules_table SET name = 'reaction' WHERE name = 'Moor';
        """)
    with Server(environment(tmp_path)), closing(sqlite3.connect(file)) as database:

        def rows(columns, table, where="1"):
            query = f"SELECT {columns} FROM campaigns_{table} WHERE campaign_id = ? AND {where}"
            return sorted(database.execute(query, [stair]))

        assert rows("name, audience", "page", "pinned") == PAGES
        assert rows("name, spot", "item", "name IN ('Bronze idol', 'Tent')") == LOOSE
        assert rows("light_part", "item", "name = 'lantern'") == [("lamp",)]
        assert rows("coins", "character", "role = 'beast'") == [(0,)]
        [settings] = database.execute(f"""
            SELECT purse, types_dice, t.name FROM campaigns_campaign c
            JOIN rules_table t ON t.id = reaction_table_id WHERE c.id = {stair}""")
        assert settings == (7, 1, "reaction")


def test_an_export(cast):
    document = json.loads((OLD / "campaign.json").read_bytes())
    for event in document["events"]:
        event["pinned"] = event["text"] in dict(PAGES)
    document["characters"][0] |= {"role": "beast", "coins": 7}
    next(each for each in document["items"] if each["name"] == "Crowbar")["name"] = "lantern"
    bandages = next(each for each in document["items"] if each["name"] == "Bandages")
    bandages |= {"archived": True, "uses": 0}

    table = imported(cast.client, json.dumps(document).encode())
    pages, items = (each.objects.filter(campaign=table.pk) for each in (Page, Item))
    assert sorted(pages.filter(pinned=True).values_list("name", "audience")) == PAGES
    assert sorted(items.filter(name__in=dict(LOOSE)).values_list("name", "spot")) == LOOSE
    assert items.get(name="lantern").light_part == "lamp"
    assert items.get(name="Bandages").to_restock
    campaign = table.campaign
    assert (table.character("Bram").coins, campaign.purse, campaign.types_dice) == (0, 7, True)
