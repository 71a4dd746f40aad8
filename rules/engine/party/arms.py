"""The weapons and armor that a character can use."""

from rules.engine.creatures import Attack, read_damage
from rules.engine.party import Character, Item, Party, Wear
from rules.engine.party.sheet import sheet

UNARMED = Attack("Unarmed", (4,))


def as_attack(weapon: Item) -> Attack:
    return Attack(weapon.name, read_damage(weapon.damage), weapon.blast)


def _weapons(party: Party, character: Character) -> list[Item]:
    """All that they carry, the unusable too."""
    return [item for item in sheet(party, character).items if item.damage]


def best_attack(party: Party, character: Character) -> Attack:
    usable = (as_attack(each) for each in _weapons(party, character) if each.wear == Wear.SOUND)
    return max(usable, key=lambda each: sorted(each.dice, reverse=True), default=UNARMED)


def armor(party: Party, character: Character, cap: int) -> int:
    items = sheet(party, character).items
    ready = (item for item in items if (item.worn or item.in_hand) and item.wear == Wear.SOUND)
    return min(cap, sum(item.armor for item in ready))
