"""Writing a ruleset as sentences with choices in them, and a condition's effects."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict
from typing import Any

from django import forms

from campaigns.forms.base import EditForm, Form
from campaigns.presenters.expedition.rule_words import STEP_CHOICES, WORDS, face_name
from rules.engine import conditions, rulesets
from rules.engine.conditions import Condition
from rules.engine.pool import CONDITION, DRAFTS, NOTHING, TABLE, PoolRules
from rules.engine.rulesets import Ruleset
from rules.engine.words import excerpt
from rules.fields import refusal_as_invalid
from rules.importers import MAX_BYTES, decode
from rules.importers.rulesets import read_ruleset

_MOST_FACES = 12
_OWN_NAMES = [f"{each} draft" for each in ("Third", "Fourth", "Fifth", "Sixth", "Seventh", "New")]
_LABELS = {
    "steps": "Which steps roll",
    "dice_per_step": "Dice added each step",
    "die": "The die",
    "most_dice": "Most dice",
    "match": "Dice for a match",
    "respite_raises_match": "What any Respite die does",
    "respite_matches": "Whether Respite matches",
    "extras": "What further dice bring",
    "extras_roll_again": "What an extra adds to monsters",
    "reset_on": "When the pool resets",
    "respite_removes": "Dice that a Respite removes",
    "encumbered_dice": "Dice if anyone is fully encumbered",
    "most_encumbered_dice": "Dice if most are",
    "heavy_dice": "Dice for a heavy load",
    "grind_strikes": "Whom a Grind strikes",
    "grind": "What a Grind does",
    "grind_takes": "Guard lost to a Grind",
    "switches": "Your own switches",
    "environments": "Dice in an environment",
    "name": "The ruleset’s name",
}
_DICE_AT_THE_END = re.compile(r"[+:] ?([0-9]{1,3})\)?\Z")


def _shown(rules: PoolRules) -> dict[str, str]:
    """As the editor's fields hold it."""
    values = {name: str(getattr(rules, name)) for name in (*WORDS, "name")}
    for n in range(1, _MOST_FACES + 1):
        face, _, table = (rules.faces[n - 1] if n <= rules.die else NOTHING).partition(":")
        values |= {f"face{n}": face, f"table{n}": table}
    for name in ("switches", "environments"):
        values[name] = ", ".join(f"{each} +{dice}" for each, dice in getattr(rules, name))
    is_condition = rules.grind_takes == CONDITION
    values |= {"grind": CONDITION if is_condition else "guard", "steps": " ".join(rules.steps)}
    return values | {"grind_takes": "2" if is_condition else rules.grind_takes}


class RulesetForm(Form):
    """It is always bound: to the ruleset that it began from, under whatever has been chosen."""

    def __init__(
        self,
        chosen: Mapping[str, Any],
        source: Ruleset,
        has_table: Callable[[str], object],
        taken: Collection[str],
    ) -> None:
        """`taken` are the names of the campaign's rulesets."""
        began = _shown(source.pool)
        super().__init__({name: chosen.get(name, began[name]) for name in began})
        self.source, self.has_table = source, has_table
        self._add_fields()
        self.origin = DRAFTS[source.pool.based_on]
        usual = _shown(self.origin)
        die = int(self.data["die"]) if self.data["die"] in ("4", "8", "10", "12") else 6
        numbers = range(1, die + 1)
        self.leave_out(
            *(f"{e}{n}" for e in ("face", "table") for n in range(die + 1, _MOST_FACES + 1))
        )
        self.faces = [(n, self[f"face{n}"], self[f"table{n}"]) for n in numbers]
        self.changes = [e for e in self.fields if e != "name" and self.data[e] != usual[e]]
        for name in self.changes:
            self.fields[name].widget.attrs["class"] = "changed"
        if self.changes and self.data["name"] in (each.name for each in DRAFTS.values()):
            free = (each for each in _OWN_NAMES if each not in taken)
            self.data = {**self.data, "name": next(free, _OWN_NAMES[-1])}

    def _add_fields(self) -> None:
        choices = {name: WORDS[name] for name in WORDS.keys() - {"based_on"}}
        choices["steps"] = STEP_CHOICES
        choices["grind"] = {"guard": "takes Guard", CONDITION: "gives the next condition"}
        faces = {each: face_name(each) for each in rulesets.FACES} | {"table": "A table"}
        for name, label in _LABELS.items():
            if name in choices:
                self.fields[name] = forms.ChoiceField(label=label, choices=choices[name].items())
            else:
                needed = name in ("name", "grind_takes")
                self.fields[name] = forms.CharField(label=label, max_length=4000, required=needed)
        for n in range(1, _MOST_FACES + 1):
            self.fields[f"face{n}"] = forms.ChoiceField(label=f"Face {n}", choices=faces.items())
            self.fields[f"table{n}"] = forms.CharField(
                label=f"The table of face {n}", required=False
            )
            self.fields[f"table{n}"].widget.attrs |= {"list": "tables", "placeholder": "Its name"}
        for name, example in (("switches", "Alarm raised +1"), ("environments", "Swamp +1")):
            self.fields[name].widget.attrs["placeholder"] = example
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label

    def _face(self, n: int) -> Any:
        face, table = self.cleaned_data[f"face{n}"], self.cleaned_data[f"table{n}"]
        if f"{face}:" != TABLE:
            return face
        if not table:
            raise forms.ValidationError(f"Name the table that face {n} rolls on.")
        return {"table": table}

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        document = rulesets.write(self.source) | {
            name: next(each for each in WORDS[name] if str(each) == given[name])
            for name in WORDS.keys() & given.keys()
        }
        document |= {
            "name": given["name"],
            "steps": given["steps"].split(),
            "faces": [self._face(n) for n, *_ in self.faces],
            "grind_takes": CONDITION if given["grind"] == CONDITION else given["grind_takes"],
            **{name: _named_dice(given[name]) for name in ("switches", "environments")},
        }
        with refusal_as_invalid():
            self.ruleset = rulesets.read(document)

    def warnings(self) -> list[str]:
        named = (face.partition(":")[2] for face in self.ruleset.pool.faces)
        missing = (each for each in dict.fromkeys(named) if each and not self.has_table(each))
        return [f"You have no table called {excerpt(each)}." for each in missing]

    def arguments(self) -> dict[str, Any]:
        return {"ruleset": self.ruleset}

    @property
    def query(self) -> dict[str, str]:
        """What differs from the ruleset that it began from."""
        began = _shown(self.source.pool)
        return {name: self.data[name] for name in self.fields if self.data[name] != began[name]}


def _named_dice(text: str) -> list[dict[str, Any]]:
    """From "Alarm raised +1, Storm: +2, Noise"."""
    named = []
    for part in filter(None, map(str.strip, re.split("[,;\n]", text))):
        found = _DICE_AT_THE_END.search(part)
        name = part[: found.start()].rstrip(" :(") if found else part
        named.append({"name": name, "dice": int(found[1]) if found else 1})
    return named


class RulesetFileForm(Form):
    ruleset = forms.FileField(
        label="A ruleset’s file", error_messages={"required": "Choose a file first."}
    )

    def clean_ruleset(self) -> Ruleset:
        with refusal_as_invalid():
            return read_ruleset(decode(self.cleaned_data["ruleset"].read(MAX_BYTES + 1)))


class ConditionForm(EditForm, Form):
    name = forms.CharField(max_length=conditions.MAX_CONDITION_LENGTH)
    description = forms.CharField(max_length=conditions.MAX_DESCRIPTION, required=False)
    fills_slot = forms.BooleanField(label="It fills a slot", required=False)
    stops_guard = forms.BooleanField(label="No Guard comes from rations or rest", required=False)
    impairs_attacks = forms.BooleanField(label="Attacks are impaired", required=False)
    worsens_save = forms.ChoiceField(
        label="A save that takes the worse of two dice", required=False
    )
    cleared_by = forms.ChoiceField(label="It is cleared by", choices=conditions.CLEARED_BY.items())

    def __init__(self, data: Any, condition: Condition, save_names: list[str]) -> None:
        super().__init__(data, initial=asdict(condition))
        self.set_choices(
            "worsens_save", [("", "None"), *zip(conditions.SAVES, save_names, strict=True)]
        )
        if condition.name:
            self.fields["name"].widget = forms.HiddenInput()

    def clean(self) -> None:
        if not self.errors:
            with refusal_as_invalid():
                if len(conditions.read_conditions(self.cleaned_data["name"])) != 1:
                    raise forms.ValidationError("Give one name, with no comma in it.")
                self.cleaned_data = asdict(rulesets.read_conditions([self.cleaned_data])[0])

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"name": self.cleaned_data["name"]}
