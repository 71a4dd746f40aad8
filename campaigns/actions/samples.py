"""Two campaigns that are ready to play, made by the same actions as any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import journal
from campaigns.actions import campaigns, characters, clocks, crews, expeditions, items
from campaigns.journal import Game
from campaigns.models import Campaign, Item
from campaigns.models.campaign import default_actions
from rules.models import CrewRuleset, Environment, Gear, Ruleset

# Guard, its dice, the three saves, and gear from the gear list.
ADVENTURERS = {
    "Bram": (6, "1d8", (15, 9, 11), "Plate armor; Warhammer; Shield; Rations; Crowbar; Torches"),
    "Isolde": (5, "1d6", (10, 15, 12), "Short bow; Arrows; Knife; Rope, 50 ft; Lantern; Satchel"),
    "Tam": (6, "1d6", (12, 12, 9), "Spear; Leather coat; Rations; Backpack; Waterskin; Bandages"),
    "Wren": (4, "1d6", (8, 11, 16), "Staff; Spellbook; Hand mirror; Rations; Candles; Pouch"),
}
CREW = {
    "Okonkwo": {"Rig": 3, "Micro": 2, "Helm": 1, "Terran": 1},
    "Vega": {"Sway": 2, "Consort": 2, "Judge": 2, "Command": 1},
    "Halloran": {"Helm": 3, "Mark": 2, "Lunar": 1, "Command": 1},
    "Sable": {"Hack": 3, "Study": 2, "Judge": 1, "Rig": 1},
}


@transaction.atomic
def create(owner: User) -> None:
    if crew_ruleset := CrewRuleset.objects.first():
        with _sample(owner, name="The Long Haul", crew_ruleset=crew_ruleset) as game:
            _long_haul(game)
    if ruleset := Ruleset.objects.first():
        with _sample(owner, name="The Drowned Stair", ruleset=ruleset) as game:
            _drowned_stair(game)


@contextmanager
def _sample(owner: User, **values: Any) -> Iterator[Game]:
    campaign: Campaign = campaigns.create(owner, **values)
    with journal.write(campaign, journal.Author(owner.username)) as game:
        yield game
        game.label("the sample campaign")
    # One Undo too many should not empty the table.
    campaign.entries.update(changes=None)


def _drowned_stair(game: Game) -> None:
    listed = {gear.name: gear for gear in Gear.objects.all()}
    found = {
        "Isolde": [Item(name="Waxed map", size=0)],
        "Tam": [Item(name="Jade comb", kind="treasure", value=120)],
        "Wren": [Item(name="Silver chalice", kind="treasure", value=255)],
    }
    for name, (guard, guard_dice, saves, gear) in ADVENTURERS.items():
        scores: dict[str, Any] = {
            f"save{n}{part}": save for n, save in enumerate(saves, 1) for part in ("", "_max")
        }
        made = characters.create(game, name=name, guard=guard, guard_dice=guard_dice, **scores)
        kit = [Item(**listed[each].traits()) for each in gear.split("; ") if each in listed]
        items.add(game, made.pk, kit + found.get(name, []), routine=True)
    idol = Item(name="Bronze idol", kind="treasure", size=6, value=900, heavy=True)
    items.add(game, None, [idol, Item(name="Tent", size=2)], routine=True)
    dungeon = Environment.objects.filter(owner=None, name="Dungeon").first()
    expeditions.begin(game, "Up from the flooded crypts", dungeon)


def _long_haul(game: Game) -> None:
    for name, ratings in CREW.items():
        characters.create(
            game, name=name, ratings=[ratings.get(each, 0) for each in default_actions()]
        )
    crews.found(game, "The Tin Heron", tier=2)
    clocks.add(game, name="Refit the reactor", segments=8, filled=3, reward=1)
    clocks.add(game, name="The creditors close in", segments=6, filled=1, private=True)
