"""What a turn acts on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from rules.engine.events import Event, What, Who
from rules.engine.library import tables
from rules.engine.library.tables import Environment, RollTable, Row
from rules.engine.party import Party
from rules.engine.party.friction import Friction
from rules.engine.procedures import Memory
from rules.engine.words import count


@dataclass(frozen=True, slots=True)
class Spoor:
    """An encounter that has left its sign and waits. With no rows, the GM improvises it."""

    rows: tuple[Row, ...] = ()
    extras: int = 0


@dataclass(frozen=True, slots=True)
class Meeting:
    """An encounter that has come. `key` and `text` are its event's."""

    key: str
    text: str
    arrivals: tuple[tables.Arrival, ...]
    # Whom it has come upon, in a split party. None is the main group.
    group_id: int | None = None


@dataclass(frozen=True, slots=True)
class Light:
    """One that burns, with its seconds left. At 0 it is spent."""

    id: int
    name: str
    left: int
    about: tuple[Who | What, ...] = ()


@dataclass(frozen=True, slots=True)
class Group:
    """Part of a split party, and what is around it. The main one has the id 0."""

    id: int
    name: str
    environment_id: int | None
    environment: Environment
    spoor: Spoor | None


@dataclass(frozen=True, slots=True)
class Scene:
    party: Party
    environment: Environment
    # None until an expedition's first roll: the pool then follows base friction.
    pool: int | None = None
    spoor: Spoor | None = None
    met: tuple[Meeting, ...] = field(default=(), compare=False)
    # What the other procedures remember.
    checks: Memory = field(default_factory=dict)
    lights: tuple[Light, ...] = ()
    # Only while the party is split. Each has its own environment and spoor, in place of the above.
    groups: tuple[Group, ...] = ()
    # What base friction is made of, where that is more than the party's load.
    friction: Friction | None = None
    # The tables that faces name.
    named: Mapping[str, RollTable | None] = field(default_factory=dict, compare=False)

    @property
    def memory(self) -> Memory:
        return {**self.checks, "pool": self.pool}

    def remembering(self, memory: Memory) -> Self:
        checks = {**self.memory, **memory}
        return replace(self, pool=checks.pop("pool"), checks=checks)


Resolved = tuple[Scene, list[Event]]


def describe(spoor: Spoor) -> str:
    """What is waiting, for the GM."""
    who = " and ".join(map(tables.foretell, spoor.rows)) or "something for you to improvise"
    return f"{who}, with {count(spoor.extras, 'extra')}" if spoor.extras else who
