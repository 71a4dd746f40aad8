"""A character at a glance."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from campaigns.models.characters import Character, Save
from rules.engine import dice, fights
from rules.engine.conditions import Condition
from rules.engine.creatures import Attack
from rules.engine.house_rules import HouseRules
from rules.engine.party import Party, Role, Status, Wear, arms
from rules.engine.party.sheet import Sheet, sheet


class Badge(NamedTuple):
    text: str
    tone: str


class Weapon(NamedTuple):
    # 0 for bare hands.
    item_id: int
    attack: Attack
    wear: str


@dataclass(frozen=True)
class Card:
    id: int
    name: str
    present: bool
    playable: bool
    status: str
    guard: int
    # Guard's pips run to the top of its dice, or to Guard if that is higher.
    guard_top: int
    conditions: tuple[str, ...]
    saves: tuple[Save, ...]
    coins: int
    ratings: tuple[tuple[str, int], ...]
    sheet: Sheet
    badges: tuple[Badge, ...]
    armor: int = 0
    weapons: tuple[Weapon, ...] = ()
    # The save that the GM is waiting for, and what it is against.
    called: Save | None = None
    called_for: str = ""
    role: str = Role.HERO
    wage: int = 0
    run_by: int | None = None
    portrait: str = ""
    # Those of their conditions that have effects, and those effects in words.
    ailing: tuple[Condition, ...] = ()
    effects: tuple[str, ...] = ()

    @cached_property
    def fingerprint(self) -> bytes:
        """The same for equal cards, and far cheaper than they are to compare and to keep."""
        return blake2b(repr(self).encode(), digest_size=16).digest()

    @cached_property
    def item_ids(self) -> frozenset[int]:
        return frozenset(item.id for item in self.sheet.items)

    @property
    def group_id(self) -> int | None:
        return self.sheet.character.group_id

    @property
    def is_away(self) -> bool:
        return self.sheet.character.status == Status.AWAY

    @property
    def is_dead(self) -> bool:
        return self.sheet.character.status == Status.DEAD

    @property
    def is_beast(self) -> bool:
        return self.role == Role.BEAST

    @property
    def is_critical(self) -> bool:
        return fights.CRITICAL.casefold() in map(str.casefold, self.conditions)

    @property
    def is_mortally_hurt(self) -> bool:
        return not self.saves[0].current

    @property
    def can_attack(self) -> bool:
        return self.present and not (self.is_critical or self.is_mortally_hurt)


def card(
    row: Character,
    party: Party,
    save_names: list[str],
    action_names: list[str],
    rules: HouseRules | None = None,
) -> Card:
    slots = sheet(party, party.characters[row.pk])
    saves, ailing = row.saves(save_names), tuple(party.ailing(slots.character))
    return Card(
        id=row.pk,
        name=row.name,
        present=row.status == Status.PRESENT,
        playable=row.status in (Status.PRESENT, Status.AWAY) and row.role == Role.HERO,
        status=row.STATUSES[row.status],
        guard=row.guard,
        guard_top=max(row.guard, dice.parse(row.guard_dice).high),
        conditions=tuple(row.conditions),
        saves=saves,
        coins=row.coins,
        ratings=tuple(zip(action_names, row.ratings, strict=True)),
        sheet=slots,
        badges=() if row.role == Role.BEAST else _badges(slots, saves),
        armor=arms.armor(party, slots.character, (rules or HouseRules()).armor_cap),
        weapons=_weapons(slots),
        called=next((each for each in saves if each.field == row.called_save), None),
        called_for=row.called_for,
        role=row.role,
        wage=row.wage,
        run_by=row.run_by_id,
        portrait=row.portrait,
        ailing=ailing,
        effects=tuple(f"{e.name}: {e.description} {e.effects(save_names)}" for e in ailing),
    )


def _weapons(slots: Sheet) -> tuple[Weapon, ...]:
    held = [Weapon(item.id, arms.as_attack(item), item.wear) for item in slots.items if item.damage]
    if not any(each.wear == Wear.SOUND for each in held):
        held.append(Weapon(0, arms.UNARMED, Wear.SOUND))
    return tuple(held)


def _badges(slots: Sheet, saves: tuple[Save, ...]) -> tuple[Badge, ...]:
    badges = [] if slots.character.guard else [Badge("no Guard", "harm")]
    badges += [
        Badge(f"{s.name} {s.current}/{s.maximum}", "harm") for s in saves if s.current < s.maximum
    ]
    badges += [Badge(condition, "harm") for condition in slots.character.conditions]
    worn = [item.wear for item in slots.items]
    badges += [
        Badge(f"{worn.count(wear)} {wear}", "harm")
        for wear in (Wear.DAMAGED, Wear.BROKEN)
        if wear in worn
    ]
    if burden := slots.burden:
        badges.append(Badge(burden, "accent"))
    return tuple(badges)
