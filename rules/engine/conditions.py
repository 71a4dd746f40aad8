"""Conditions: as people list them, and what a GM has said that they do."""

import re
from dataclasses import dataclass

from rules.engine.errors import Refusal
from rules.engine.words import excerpt, sentence_case

MAX_CONDITIONS = 30
MAX_CONDITION_LENGTH = 40
MAX_DESCRIPTION = 300
MAX_DEFINED = 100
CLEARED_BY = {
    "breather": "a breather’s action",
    "meal": "a meal",
    "night": "a night’s rest",
    "week": "a week in town",
}
SAVES = ("save1", "save2", "save3")


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    description: str = ""
    fills_slot: bool = False
    stops_guard: bool = False
    impairs_attacks: bool = False
    # That save is rolled twice, and the worse die counts.
    worsens_save: str = ""
    cleared_by: str = "breather"

    def effects(self, save_names: list[str]) -> str:
        """With what clears it, as a sentence."""
        save = self.worsens_save and save_names[SAVES.index(self.worsens_save)]
        parts = {
            "fills a slot": self.fills_slot,
            "no Guard from rations or rest": self.stops_guard,
            "attacks are impaired": self.impairs_attacks,
            f"{save} saves take the worse of two dice": save,
            f"cleared by {CLEARED_BY[self.cleared_by]}": True,
        }
        return sentence_case("; ".join(words for words in parts if parts[words])) + "."


def read_conditions(text: str) -> tuple[str, ...]:
    """A line each, or with commas or semicolons between. A repeat, in any case, counts once."""
    found: dict[str, str] = {}
    for part in re.split(r"[,;\r\n]", text):
        if name := " ".join(part.split()):
            found.setdefault(name.casefold(), name)
    if long := next((name for name in found.values() if len(name) > MAX_CONDITION_LENGTH), None):
        raise Refusal(f"“{excerpt(long)}” is over {MAX_CONDITION_LENGTH} characters long.")
    if len(found) > MAX_CONDITIONS:
        raise Refusal(f"That is {len(found)} conditions, and {MAX_CONDITIONS} is the most.")
    return tuple(found.values())
