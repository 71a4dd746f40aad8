"""The sample expedition."""

from pathlib import Path
from typing import Any

from campaigns.actions.expedition import expeditions
from campaigns.actions.party import characters, items, packs
from campaigns.actions.world import keys, sites, walking
from campaigns.journal import Game
from campaigns.models import Character, Item
from rules.engine.party import Spot
from rules.importers.world import read_site
from rules.models import Environment, Gear

# Guard, its dice, the three saves, and gear from the gear list.
_ADVENTURERS = {
    "Bram": (6, "1d8", (15, 9, 11), "Plate armor; Warhammer; Shield; Rations; Crowbar; Torches"),
    "Isolde": (5, "1d6", (10, 15, 12), "Short bow; Arrows; Knife; Rope, 50 ft; Lantern; Satchel"),
    "Tam": (6, "1d6", (12, 12, 9), "Spear; Leather coat; Rations; Backpack; Waterskin; Bandages"),
    "Wren": (4, "1d6", (8, 11, 16), "Staff; Spellbook; Hand mirror; Rations; Candles; Pouch"),
}


def set_up(game: Game) -> None:
    listed = {gear.name: gear for gear in Gear.objects.all()}
    found = {
        "Isolde": [Item(name="Waxed map", size=0)],
        "Tam": [Item(name="Jade comb", kind="treasure", value=120)],
        "Wren": [Item(name="Silver chalice", kind="treasure", value=255)],
    }
    for name, (guard, guard_dice, saves, gear) in _ADVENTURERS.items():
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
    packs.relocate(game, {idol.pk: Spot.HAULED})


def set_the_scene(game: Game) -> None:
    """A lantern burning, a little money, and a long way to go."""
    party = {each.name: each for each in game.all(Character)}
    for character in party.values():
        character.coins = 10
    if (oil := Gear.objects.filter(name="Lamp oil").first()) and oil.burn_minutes:
        flask = items.place_new(game, Item(**oil.traits()), party["Isolde"].pk)
        items.light(game, flask.pk)
    _enter_the_crypts(game)


def _enter_the_crypts(game: Game) -> None:
    """The party has come as far as the sanctum."""
    key = Path(__file__).with_suffix(".md").read_text("utf-8")
    site = keys.import_site(game, read_site(key), expeditions.current(game).environment, {})
    places = {each.key: each for each in sites.places_of(game, site)}
    for walked in "12356":
        places[walked].visited = True
    walking.start_at(game, places["7"].pk)
