"""Characters and their items, as values."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from rules.engine.conditions import Condition
from rules.engine.events import What, Who
from rules.engine.words import sentence_case, the

# The most that a treasure can be worth, or a purse hold.
MAX_VALUE = 1_000_000_000


class Status(StrEnum):
    PRESENT = "present"
    AWAY = "away"
    RETIRED = "retired"
    DEAD = "dead"


class Role(StrEnum):
    HERO = "hero"
    HIRELING = "hireling"
    # Or a cart: it has only slots.
    BEAST = "beast"


class ItemKind(StrEnum):
    EQUIPMENT = "equipment"
    CONSUMABLE = "consumable"
    TREASURE = "treasure"
    CONTAINER = "container"


class Spot(StrEnum):
    """Where a thing is that nobody has in their slots."""

    STASH = "stash"
    HAULED = "hauled"
    GROUND = "ground"
    LEFT = "left"

    @property
    def words(self) -> str:
        return {"stash": "in the stash", "ground": "on the ground", "left": "left behind"}.get(
            self, self
        )


class LightPart(StrEnum):
    LAMP = "lamp"
    FUEL = "fuel"


class Wear(StrEnum):
    SOUND = "sound"
    DAMAGED = "damaged"
    BROKEN = "broken"


@dataclass(frozen=True, slots=True)
class Character:
    id: int
    name: str
    guard: int = 6
    guard_dice: str = "1d6"
    slots: int = 10
    conditions: tuple[str, ...] = ()
    status: str = Status.PRESENT
    role: str = Role.HERO
    # In a split party, the group that they are with. None is the main one.
    group_id: int | None = None

    @property
    def ref(self) -> Who:
        return Who(self.id, self.name)


@dataclass(frozen=True, slots=True)
class Holder:
    """A character's own slots, a container's, or with neither nobody's."""

    character_id: int | None = None
    container_id: int | None = None


LOOSE = Holder()


@dataclass(frozen=True, slots=True)
class Item:
    id: int
    name: str
    kind: str = ItemKind.EQUIPMENT
    size: int = 1
    character_id: int | None = None
    container_id: int | None = None
    offset: int = 0
    wear: str = Wear.SOUND
    uses: int = 0
    max_uses: int = 0
    capacity: int = 0
    # Treasure: what it was worth when found, what it is worth now, and the hits between.
    value: int = 0
    worth: int = 0
    hits: int = 0
    is_armor: bool = False
    is_sack: bool = False
    is_ration: bool = False
    worn: bool = False
    in_hand: bool = False
    heavy: bool = False
    burn_minutes: int = 0
    # Used up, sold or discarded.
    archived: bool = False
    # A weapon's dice, such as "d8+d8", and the armor that it gives while worn or in hand.
    damage: str = ""
    armor: int = 0
    blast: bool = False
    light_part: str = ""
    spot: str = Spot.STASH
    # The group that hauls it or stands by it, and the place where it was left behind.
    group_id: int | None = None
    place_id: int | None = None
    # Where and when it was left behind.
    pile: str = ""
    # It was used up, and nothing has been bought in its place.
    to_restock: bool = False

    @property
    def holder(self) -> Holder:
        return Holder(self.character_id, self.container_id)

    @property
    def offsets(self) -> range:
        return range(self.offset, self.offset + self.size)

    @property
    def gives_light(self) -> bool:
        return bool(self.burn_minutes or self.light_part)

    @property
    def is_container(self) -> bool:
        return self.kind == ItemKind.CONTAINER

    @property
    def usable_capacity(self) -> int:
        return self.capacity if self.wear == Wear.SOUND else self.capacity // 2


@dataclass(frozen=True)
class Party:
    characters: Mapping[int, Character]
    items: Mapping[int, Item]
    hirelings_count: bool = True
    # An expedition is under way, so the stash is out of reach.
    afield: bool = False
    # Those that the GM has given effects.
    conditions: tuple[Condition, ...] = ()

    def ailing(self, character: Character) -> list[Condition]:
        """Those of their conditions that have effects."""
        has = {name.casefold() for name in character.conditions}
        return [each for each in self.conditions if each.name.casefold() in has]

    def cleared_by(self, character: Character, *cures: str) -> list[str]:
        """Those of their conditions that one of these ends. A breather ends any with no rules."""
        cure = {each.name.casefold(): each.cleared_by for each in self.ailing(character)}
        return [
            name for name in character.conditions if cure.get(name.casefold(), "breather") in cures
        ]

    @property
    def adventurers(self) -> list[Character]:
        """Those with the party whom the pool can pick, who count toward its load, and who eat."""
        counted = (Role.HERO, Role.HIRELING) if self.hirelings_count else (Role.HERO,)
        return [each for each in self.company if each.role in counted]

    @property
    def company(self) -> list[Character]:
        """All who are with the party, and not away, retired or dead. Beasts too."""
        return [each for each in self.characters.values() if each.status == Status.PRESENT]

    def held_by(self, holder: Holder) -> list[Item]:
        """In slot order."""
        return self._held.get((holder.character_id, holder.container_id), [])

    def contents(self, container: Item) -> list[Item]:
        return self.held_by(Holder(container_id=container.id))

    def carrier(self, item: Item) -> Character | None:
        """Who has it, in their own slots or a container's. Nobody, if it is loose."""
        outer = self.items.get(item.container_id or 0, item)
        return self.characters.get(outer.character_id or 0)

    def spot_of(self, item: Item) -> Spot | None:
        """None if someone has it. What is in a container is where that is."""
        outer = self.items.get(item.container_id or 0, item)
        return None if outer.character_id else Spot(outer.spot)

    def at(self, spot: Spot) -> list[Item]:
        """Without what is inside them."""
        return [item for item in self.held_by(LOOSE) if item.spot == spot]

    @property
    def here(self) -> Spot:
        """Where a thing lands that is found or set down."""
        return Spot.GROUND if self.afield else Spot.STASH

    def describe(self, item: Item) -> str:
        """An item with its owner, to open a sentence: "Isolde’s Rope"."""
        carrier = self.carrier(item)
        return f"{carrier.name}’s {item.name}" if carrier else sentence_case(the(item.name))

    def ref(self, item: Item) -> What:
        carrier = self.carrier(item)
        return What(item.id, item.name, carrier.ref if carrier else None)

    def with_items(self, *items: Item) -> Self:
        return replace(self, items={**self.items, **{item.id: item for item in items}})

    def with_character(self, character: Character) -> Self:
        return replace(self, characters={**self.characters, character.id: character})

    @cached_property
    def travelling(self) -> tuple[Item, ...]:
        """What goes where the party goes."""
        return tuple(item for item in self.items.values() if self._travels(item))

    @cached_property
    def within_reach(self) -> tuple[Item, ...]:
        return tuple(
            item
            for item in self.items.values()
            if self._travels(item) or (not item.archived and self.spot_of(item) == self.here)
        )

    def _travels(self, item: Item) -> bool:
        if item.archived:
            return False
        carrier = self.carrier(item)
        return carrier.status == Status.PRESENT if carrier else self.spot_of(item) == Spot.HAULED

    @cached_property
    def _held(self) -> dict[tuple[int | None, int | None], list[Item]]:
        held = defaultdict(list)
        for item in sorted(self.items.values(), key=lambda item: (item.offset, item.id)):
            if not item.archived:
                held[item.character_id, item.container_id].append(item)
        return held

    def group_of(self, item: Item) -> int | None:
        return (self.carrier(item) or self.items.get(item.container_id or 0, item)).group_id

    def of_group(self, group_id: int | None) -> Self:
        """One group of a split party, with what it has or stands by."""
        if not any(each.group_id for each in self.characters.values()):
            return self
        characters = {pk: each for pk, each in self.characters.items() if each.group_id == group_id}
        items = {pk: each for pk, each in self.items.items() if self.group_of(each) == group_id}
        return replace(self, characters=characters, items=items)
