"""An item on its way in, and our guess at its kind from its name. The GM corrects the guess."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.engine.creatures import MAX_ARMOR, read_damage, show_damage
from rules.engine.errors import Refusal
from rules.engine.party import ItemKind
from rules.engine.words import excerpt

MAX_ITEMS = 200
MAX_NAME = 80
MAX_NOTES = 2_000
MAX_USES = 999
TOO_MANY_ITEMS = f"An import can hold {MAX_ITEMS} items at most, and this has more."


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})(?:e?s)?\b", re.IGNORECASE)


_RATION = _any_of("ration food provision hardtack jerky")
_SUPPLY = _any_of(
    "torch candle oil potion elixir tonic antidote antitoxin poison salve bandage arrow bolt "
    "bullet spike chalk scroll incense acid"
)
_TREASURE = _any_of(
    "gem gemstone jewel jewelry ruby rubies emerald sapphire diamond pearl opal idol statuette "
    "crown chalice goblet necklace ingot coin treasure"
)
_TOOL = _any_of(
    "sword dagger knife axe mace spear bow crossbow staff sling hammer shield helmet armou?r mail "
    "chainmail rope lantern pole tool crowbar case quiver"
)
_CONTAINER = _any_of("sack backpack rucksack knapsack satchel bag pouch basket")
_SACK = _any_of("sack")
_FULL_ARMOR = re.compile(r"^plate$|\b(?:plate ?(?:mail|armou?r)|full (?:plate|armou?r))\b", re.I)
_BURN_MINUTES = {_any_of("torch candle"): 60, _any_of("lantern lamp oil"): 240}
ARMS = re.compile(
    r"(?:(?:damage|dmg):? )?(?P<damage>1?d[0-9]{1,3}(?: ?\+ ?1?d[0-9]{1,3}){0,5})"
    r"(?: damage| dmg)?(?P<and_blast> blast)?|(?P<blast>blast)"
    r"|\+? ?(?P<armor>[0-9]{1,2}) armou?r|(?:armou?r:? ?\+?|(?-i:A))(?P<armor_after>[0-9]{1,2})",
    re.IGNORECASE,
)
HAULER = _any_of("stash camp mule donkey horse pony ox camel cart handcart wagon sled boat")


@dataclass(frozen=True, slots=True)
class ItemDraft:
    """Fields are named as on the engine's `Item`. By default it goes in its owner's own slots."""

    name: str
    kind: str = ItemKind.EQUIPMENT
    size: int = 1
    uses: int = 0
    max_uses: int = 0
    capacity: int = 0
    value: int = 0
    is_armor: bool = False
    is_sack: bool = False
    is_ration: bool = False
    worn: bool = False
    burn_minutes: int = 0
    notes: str = ""
    in_stash: bool = False
    # The index of its container, which comes earlier in the same list.
    inside: int | None = None
    damage: str = ""
    armor: int = 0
    blast: bool = False
    light_part: str = ""
    heavy: bool = False


def guess(
    name: str,
    *,
    size: int = 1,
    uses: int | None = None,
    max_uses: int = 0,
    capacity: int = 0,
    value: int = 0,
    notes: str = "",
) -> ItemDraft:
    """What the source says of an item decides its kind first, and then its name."""
    if len(name) > MAX_NAME:
        name, notes = excerpt(name, MAX_NAME), f"{name}\n{notes}".strip()
    notes = excerpt(notes, MAX_NOTES)
    if capacity:
        is_sack = bool(_SACK.search(name))
        kind = ItemKind.CONTAINER
        return ItemDraft(name, kind, max(size, 1), capacity=capacity, is_sack=is_sack, notes=notes)
    if uses is not None or is_supply(name):
        uses = 1 if uses is None else uses
        burns = (minutes for words, minutes in _BURN_MINUTES.items() if words.search(name))
        return ItemDraft(
            name,
            ItemKind.CONSUMABLE,
            size,
            uses,
            max(uses, max_uses, 1),
            is_ration=bool(_RATION.search(name)),
            burn_minutes=next(burns, 0),
            notes=notes,
        )
    is_armor = bool(_FULL_ARMOR.search(name))
    if (value or _TREASURE.search(name)) and not is_armor and not _TOOL.search(name):
        return ItemDraft(name, ItemKind.TREASURE, size, value=value, notes=notes)
    return ItemDraft(name, size=size, is_armor=is_armor, worn=is_armor, notes=notes)


def armed(item: ItemDraft, words: Iterable[str]) -> tuple[ItemDraft, list[str]]:
    """The item with the die, armor or blast that the words give it, and the words left over."""
    others, has_die = [], False
    for word in words:
        was, found = item, ARMS.fullmatch(word)
        if found and not (has_die and found["damage"]):
            with suppress(Refusal):
                item, has_die = _with_arms(item, found), has_die or bool(found["damage"])
        if item is was:
            others.append(word)
    if item.kind == ItemKind.TREASURE and not item.value and (item.damage or item.armor):
        item = replace(item, kind=ItemKind.EQUIPMENT)
    return item, others


def _with_arms(item: ItemDraft, found: re.Match[str]) -> ItemDraft:
    if points := found["armor"] or found["armor_after"]:
        return replace(item, armor=min(int(points), MAX_ARMOR))
    damage = show_damage(read_damage(found["damage"])) if found["damage"] else item.damage
    return replace(
        item, damage=damage, blast=item.blast or bool(found["blast"] or found["and_blast"])
    )


def is_supply(name: str) -> bool:
    return bool(_RATION.search(name) or _SUPPLY.search(name)) and not is_tool(name)


def is_container(name: str) -> bool:
    """A "bag of marbles" is the marbles, and a "sleeping bag" holds nothing."""
    return bool(_CONTAINER.search(name)) and not re.search(r"(?i)\b(?:of|sleeping)\b", name)


def is_tool(name: str) -> bool:
    """By the last word: "crossbow bolts" run out, and an "oil lantern" does not."""
    return bool(_TOOL.fullmatch(name.rpartition(" ")[2]))
