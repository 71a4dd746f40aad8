"""Changing an event: a field for each roll that it asked for."""

from collections.abc import Callable
from typing import Any

from django import forms

from campaigns.forms.base import FacesField, Form, IdField
from campaigns.models import Event
from rules.engine import dice
from rules.engine.events import Kind
from rules.engine.library import tables
from rules.engine.library.tables import RollTable
from rules.engine.party import Party
from rules.engine.roller import Ask
from rules.engine.words import excerpt

# One result can take a hundred rolls on long tables. Past this, a roll goes by its number.
_MOST_ROWS_LISTED = 1_000


class ChangeForm(Form):
    """The rolls behind one event, each at what it came up."""

    def __init__(
        self,
        data: Any,
        event: Event,
        party: Party,
        environment: tables.Environment,
        *,
        readable: bool,
        find_table: Callable[[int], RollTable | None],
    ) -> None:
        """`find_table` gives the tables that this GM may read. Others' rows go by their numbers.

        `party` and `environment` are for a turn from 1.0, which did not store what it asked.
        """
        replay = event.entry.replay or {}
        made = _under(event.key, replay.get("rolls", {}))
        super().__init__(data, initial=made)
        self.entry = event.entry
        here = environment.events if event.kind == Kind.ENVIRONMENT else environment.encounters
        asked = _under(event.key, replay.get("asked", {})) or _once_asked(made, party, here)
        rows_listed = 0
        for name, ask in sorted(asked.items(), key=lambda each: "flag" in each[1]):
            table = here if readable and "asked" not in replay else None
            if (pk := ask.get("table")) and rows_listed < _MOST_ROWS_LISTED:
                table = find_table(pk)
                rows_listed += len(table.rows) if table else 0
            self.fields[name] = _field(ask, made.get(name), table)
            if "faces" in ask:
                self.initial[name] = " ".join(map(str, made[name]))

    def arguments(self) -> dict[str, Any]:
        """A field that was left out or emptied keeps its roll."""
        chosen = self.cleaned_data.items()
        return {"rolls": {name: roll for name, roll in chosen if roll not in (None, ())}}


def _under(scope: str, by_key: dict[str, Any]) -> dict[str, Any]:
    return {key.removeprefix(scope): each for key, each in by_key.items() if key.startswith(scope)}


def _once_asked(made: dict[str, Any], party: Party, table: RollTable | None) -> dict[str, Ask]:
    asked = {
        "victim": Ask(label="Victim", options=[(each.id, each.name) for each in party.adventurers]),
        "slot": Ask(label="Slot (d20)", dice="1d20"),
    }
    if table:
        asked["row"] = Ask(label="Table row", dice=str(table.dice), table=None)
    offered = {name: ask for name, ask in asked.items() if name in made}
    return offered | {"waived": Ask(label="Waive it", flag=True)}


def _field(ask: Ask, rolled: Any, table: RollTable | None) -> forms.Field:
    label = ask["label"]
    if "flag" in ask:
        note = "It does not happen. The check stands as it was rolled."
        return forms.BooleanField(label=label, required=False, help_text=note)
    if "options" in ask:
        return IdField(label=label, choices=ask["options"], required=False)
    if "faces" in ask:
        field = FacesField()
        field.label = label
        return field
    if table and "table" in ask and str(table.dice) == ask["dice"]:
        return IdField(label=label, choices=_rows(table, rolled), required=False)
    rolled_with = dice.parse(ask["dice"])
    label = label if label.endswith(")") else f"{label} ({rolled_with})"
    low, high = rolled_with.low, rolled_with.high
    return forms.IntegerField(label=label, required=False, min_value=low, max_value=high)


def _rows(table: RollTable, rolled: int) -> list[tuple[int, str]]:
    """A total for each row that the dice can reach, and the one rolled for its own row."""
    choices = {}
    for row in table.rows:
        total = rolled if row.low <= rolled <= row.high else max(row.low, table.dice.low)
        if total <= min(row.high, table.dice.high):
            span = row.low if row.low == row.high else f"{row.low}–{row.high}"
            choices[total] = f"{span}: {excerpt(tables.foretell(row), 70)}"
    choices.setdefault(rolled, f"{rolled}: no row")
    return sorted(choices.items())
