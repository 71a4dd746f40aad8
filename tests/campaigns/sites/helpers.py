from campaigns.models import Exit, Group, Place
from campaigns.presenters import player
from tests.campaigns.helpers import submitted

BARROW = """# The Salt Barrow
XINTRO

## 1. Gatehouse (safe)
Read aloud: Rain drips through a fallen arch.
XGM
Exits: north door to 2; east grate (shut) to 4; XSECRET hatch (secret) to 5; west arch to outside

## 2. Ossuary
Read aloud: Skulls fill the walls.
Creatures: 3 bell-wights (4 HP, 11 STR, toll (d6))
Trap: a scythe, d8, DEX to avoid
Loot: Silver bell (40 gp), 15 gp
Exits: east passage to 3

## 3. Choir
Exits: south stair to 4

## 4. Cistern
Exits: long road to 6 (3 watches)

## 5. XNAME
Read aloud: XWORDS

## 6. Harrow Ford
"""


def paste(table, text, route="import-site", *args, **corrections):
    shown = table.client.post(table.url(route, *args), {"text": text}).context
    fields = submitted(shown["form"], **corrections)
    table.do(route, *args, previewed=shown["paste"].sealed, **fields)


def place(key, **more):
    return Place.objects.filter(key=key, archived=False, **more).latest("id")


def exit_between(one, other):
    ends = [place(one).pk, other and place(other).pk]
    ways = Exit.objects.filter(archived=False)
    return next(way for way in ways if {way.origin_id, way.target_id} == set(ends))


def group(at=None):
    every = Group.objects.filter(archived=False)
    return every.filter(place=place(at)).latest("id") if at else every.get(is_main=True)


def go(table, to, faces=None, by=None):
    """With no `faces`, the roll brings nothing."""
    if faces is None:
        table.do("pool", pool=0)
    by = by or group()
    table.do("take-exit", by, exit_between(by.place.key, to), faces=faces or "")


def walk(table, *keys):
    for key in keys:
        go(table, key)


def way(table):
    return player.tabletop(table.campaign).expedition.way_home


def offers(table):
    return [each.label for each in table.get("expedition").context["stops"][0][0].place.offers]


def play(table, kind, key="2"):
    line = next((line for each, line in place(key).offers() if each == kind), "")
    table.do("play-offer", place(key), kind=kind, line=line)
