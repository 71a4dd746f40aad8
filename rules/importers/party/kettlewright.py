"""A Cairn character, as Kettlewright exports it."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rules.engine.errors import Refusal
from rules.engine.party import MAX_VALUE
from rules.engine.party.sheet import MAX_SLOTS
from rules.engine.words import excerpt
from rules.importers import json_file, source
from rules.importers.json_file import list_of, text_of, whole_number
from rules.importers.party import gear
from rules.importers.party.gear import ItemDraft
from rules.importers.source import one_line

MAX_NAME = 60
MAX_NOTES = 10_000
MAX_SCORE = 999
USUAL_SLOTS = 10
OWN = "0"

_SAVES = {"strength": "STR", "dexterity": "DEX", "willpower": "WIL"}
_CONDITIONS = ("deprived", "panicked")
_READ = {"name", "hp", "gold", "items", "containers", *_CONDITIONS, *_SAVES}
_READ |= {f"{save}_max" for save in _SAVES}
# These mean something only on Kettlewright's server.
_IGNORED = {"id", "image_url", "custom_image", "owner", "owner_username", "url_name"}
_IGNORED |= {"party_id", "party_code", "created_at"}
_ITEM_READ = {"id", "name", "location", "tags", "description", "carrying", "editable"}
_ITEM_READ |= {"uses", "charges", "max_charges"}
_ENTITY = re.compile(r"&#?\w{1,31};")
_LABELS = {"hp_max": "Maximum HP"}


class Save(NamedTuple):
    name: str
    current: int
    maximum: int


@dataclass(frozen=True, slots=True)
class CharacterDraft:
    """Placed in order, its items fit their slots: what would not has been sent to the stash."""

    name: str
    guard: int
    guard_dice: str
    saves: tuple[Save, ...]
    coins: int
    conditions: tuple[str, ...]
    slots: int
    notes: str
    items: tuple[ItemDraft, ...]
    warnings: tuple[str, ...]


def read_character(text: str) -> CharacterDraft:
    return _Reader(_character_in(source.prepare(text))).draft()


def _character_in(text: str) -> dict[str, Any]:
    if not json_file.is_json(text):
        json_file.refuse_buried(text)
        raise Refusal(
            "This is not JSON. Export the character from Kettlewright, and use that file."
        )
    found = json_file.documents(text)
    characters: list[dict[str, Any]] = list(filter(json_file.is_character, found))
    if len(characters) > 1:
        raise Refusal(f"This file holds {len(characters)} characters. Import one at a time.")
    if characters:
        return dict(_unescaped(characters[0]))
    if any(map(json_file.is_table, found)):
        raise Refusal("This is a Foundry table, not a character. Import it as a table.")
    raise Refusal("This JSON is not a Kettlewright character: it has no “hp” and no abilities.")


def _unescaped(value: Any, depth: int = 5) -> Any:
    """Kettlewright stores "Ash & Oak" as "Ash &amp; Oak"."""
    if isinstance(value, dict) and depth:
        return {key: _unescaped(each, depth - 1) for key, each in value.items()}
    if isinstance(value, list) and depth:
        return [_unescaped(each, depth - 1) for each in value]
    return _ENTITY.sub(lambda it: html.unescape(it[0]), value) if isinstance(value, str) else value


class _Reader:
    def __init__(self, sheet: dict[str, Any]) -> None:
        self.sheet = sheet
        self.warnings: list[str] = []
        self.items: list[ItemDraft] = []
        self.notes = list(_leftovers(sheet, _READ | _IGNORED))

    def draft(self) -> CharacterDraft:
        containers = {_id(each.get("id")): each for each in self._objects("containers")}
        own = containers.pop(OWN, {})
        slots = self._number(own.get("slots", USUAL_SLOTS), "The number of slots", MAX_SLOTS)
        self._pack(slots or USUAL_SLOTS, containers)
        name = one_line(text_of(self.sheet.get("name")))
        if not name:
            self.warnings.append("The character has no name.")
        return CharacterDraft(
            name=self._shortened(name or "Unnamed", "The name", MAX_NAME),
            guard=self._number(self.sheet.get("hp"), "HP", MAX_SCORE),
            # Cairn rolls hit protection with 1d6.
            guard_dice="1d6",
            saves=tuple(self._save(key, label) for key, label in _SAVES.items()),
            coins=self._number(self.sheet.get("gold") or 0, "Gold", MAX_VALUE),
            conditions=tuple(key.title() for key in _CONDITIONS if _is_true(self.sheet.get(key))),
            slots=slots or USUAL_SLOTS,
            notes=self._shortened("\n\n".join(self.notes), "The text of the notes", MAX_NOTES),
            items=tuple(self.items),
            warnings=tuple(self.warnings),
        )

    def _save(self, key: str, label: str) -> Save:
        written, most = self.sheet.get(key), self.sheet.get(f"{key}_max")
        current = self._number(most if written is None else written, label, MAX_SCORE)
        maximum = current if most is None else self._number(most, f"Maximum {label}", MAX_SCORE)
        if current > maximum:
            self.warnings.append(f"{label} is above its maximum, which was raised to {current}.")
        return Save(label, current, max(current, maximum))

    def _pack(self, slots: int, containers: dict[str, dict[str, Any]]) -> None:
        held: dict[str, list[ItemDraft]] = {key: [] for key in (OWN, *containers)}
        for each in self._objects("items"):
            item, location = self._item(each), _id(each.get("location"))
            if location not in held:
                self.warnings.append(f"{item.name} is in no known container, so it is carried.")
            held.get(location, held[OWN]).append(item)
        total, free = slots, slots
        for key, container in containers.items():
            name = excerpt(one_line(text_of(container.get("name"))) or "Container", gear.MAX_NAME)
            capacity = self._number(container.get("slots"), f"The size of {name}", MAX_SLOTS)
            # Kettlewright lists one "Carrying X" for each slot that X takes up.
            carrying = f"carrying {name}".casefold()
            load = sum(item.size for item in held[OWN] if item.name.casefold() == carrying)
            is_borne = 0 < load <= free and capacity and not gear.HAULER.search(name)
            if is_borne and total + capacity <= MAX_SLOTS:
                held[OWN] = [item for item in held[OWN] if item.name.casefold() != carrying]
                self.items.append(gear.guess(name, size=load, capacity=capacity))
                self._fill(held[key], capacity, name, inside=len(self.items) - 1)
                total, free = total + capacity, free - load
            else:
                self._stash(held[key], name, capacity)
        self._fill(held[OWN], free, "the character’s own slots")

    def _fill(
        self, items: list[ItemDraft], room: int, where: str, inside: int | None = None
    ) -> None:
        for item in items:
            if item.size <= room:
                room -= item.size
                self.items.append(replace(item, inside=inside, worn=item.worn and inside is None))
            else:
                self.warnings.append(f"{item.name} does not fit in {where}: it is set down.")
                self.items.append(replace(item, in_stash=True, worn=False))

    def _stash(self, items: list[ItemDraft], container: str, capacity: int) -> None:
        self.notes.append(f"Container: {container} ({capacity} slots)")
        if items:
            self.warnings.append(f"What is in {container} is set down.")
        self.items += [replace(item, in_stash=True, worn=False) for item in items]

    def _item(self, item: dict[str, Any]) -> ItemDraft:
        name = one_line(text_of(item.get("name"))) or "Unnamed item"
        written = item.get("tags")
        written = written.split(",") if isinstance(written, str) else list_of(written)
        tags = {tag.lower(): tag for tag in map(text_of, written) if tag}
        # An item keeps a count of 0 from a tag that it no longer has.
        counts = [key for key in ("uses", "charges") if key in tags or whole_number(item.get(key))]
        uses = most = None
        if counts:
            what = f"The count of {counts[0]} for {excerpt(name)}"
            uses = self._number(item.get(counts[0], 1), what, gear.MAX_USES)
            most = self._number(item.get("max_charges") or 0, what, gear.MAX_USES)
        others = [tag for key, tag in tags.items() if key not in ("petty", "bulky", *counts[:1])]
        arms, others = gear.armed(ItemDraft(name), others)
        description = text_of(item.get("description")).strip("-")
        leftovers = _leftovers(item, _ITEM_READ - set(counts[1:]))
        notes = "\n".join(filter(None, [", ".join(others), description, *leftovers]))
        if len(name) > gear.MAX_NAME or len(notes) > gear.MAX_NOTES:
            self.warnings.append(f"The name or notes of {excerpt(name)} were shortened.")
        size = 0 if "petty" in tags else 2 if "bulky" in tags else 1
        if name.lower().startswith("carrying "):
            return ItemDraft(excerpt(name, gear.MAX_NAME), notes=excerpt(notes, gear.MAX_NOTES))
        found = gear.guess(name, size=size, uses=uses, max_uses=most or 0, notes=notes)
        found = replace(found, damage=arms.damage, armor=arms.armor, blast=arms.blast)
        return replace(found, is_armor=True, worn=True) if "3 armor" in tags else found

    def _objects(self, key: str) -> list[dict[str, Any]]:
        written = self.sheet.get(key) or []
        if not isinstance(written, list):
            raise Refusal(f"The character’s “{key}” should be a list. Export the file again.")
        if len(written) > gear.MAX_ITEMS:
            raise Refusal(gear.TOO_MANY_ITEMS)
        found = [{"name": each} if isinstance(each, str) else each for each in written]
        if unreadable := sum(not isinstance(each, dict) for each in found):
            self.warnings.append(f"{unreadable} of the {key} could not be read.")
        return [each for each in found if isinstance(each, dict)]

    def _number(self, written: Any, what: str, most: int) -> int:
        number = whole_number(written)
        kept = min(max(number or 0, 0), most)
        if number != kept:
            shown = f"“{excerpt(text_of(written))}”" if text_of(written) else "missing"
            self.warnings.append(f"{what} is {shown}, and was set to {kept:,}.")
        return kept

    def _shortened(self, text: str, what: str, most: int) -> str:
        if len(text) > most:
            self.warnings.append(f"{what} was shortened to {most:,} characters.")
        return excerpt(text, most)


def _id(written: Any) -> str:
    number = whole_number(written)
    return (text_of(written) or OWN) if number is None else str(number)


def _is_true(written: Any) -> bool:
    return written is True or text_of(written).lower() in ("true", "yes", "1")


def _leftovers(fields: dict[str, Any], read: set[str]) -> Iterator[str]:
    """Whatever we have no field for, as notes."""
    for key, value in fields.items():
        if key not in read and (text := _flattened(value)) not in ("", "0"):
            label = _LABELS.get(key) or one_line(key).replace("_", " ").capitalize()
            yield f"{label}: {text}" if label else text


def _flattened(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(_leftovers(value, set()))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_flattened, value)))
    return "yes" if value is True else text_of(value)
