"""A breather's choices: for one adventurer on their phone, or for the whole party at once."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django import forms

from campaigns.forms.base import FacesField, Form, IdField
from campaigns.models import Step
from rules.engine import dice
from rules.engine.expedition import breather
from rules.engine.party import Character, Item, Party, Wear
from rules.engine.party.sheet import sheet

Choice = dict[str, Any]


def _rations(party: Party) -> list[Item]:
    return [item for item in breather.within_reach(party) if item.is_ration]


def _damaged(party: Party) -> list[Item]:
    return [item for item in breather.within_reach(party) if item.wear == Wear.DAMAGED]


def _located(party: Party, item: Item) -> str:
    """With its slot, if its carrier has another of the same name."""
    carrier, name = party.carrier(item), party.describe(item)
    alike = [each for each in breather.within_reach(party) if party.describe(each) == name]
    if len(alike) < 2:
        return name
    slots = sheet(party, carrier).slots if carrier else ()
    slot = next((each.number for each in slots if each.item == item), None)
    return f"{name}, slot {slot}" if slot else f"{name}, no. {alike.index(item) + 1}"


def _fields(party: Party, who: Character) -> dict[str, forms.Field]:
    rations = [(item.id, f"{_located(party, item)} ({item.uses})") for item in _rations(party)]
    actions = [
        ("", "No action"),
        *((f"repair:{item.id}", f"Repair {_located(party, item)}") for item in _damaged(party)),
        *((f"clear:{name}", f"Clear {name}") for name in who.conditions),
        ("other", "Something else…"),
    ]
    gone = {"invalid_choice": "That is no longer to be had. Choose again."}
    return {
        "ration": IdField(
            choices=[("", "No ration"), *rations], required=False, error_messages=gone
        ),
        "action": forms.ChoiceField(choices=actions, required=False, error_messages=gone),
        "other": forms.CharField(
            label="What else",
            max_length=200,
            required=False,
            widget=forms.TextInput({"placeholder": "What they do. Everyone sees it."}),
        ),
    }


def _check(form: Form, prefix: str = "") -> None:
    chosen = form.cleaned_data
    if chosen.get(f"{prefix}action") == "other" and chosen.get(f"{prefix}other") == "":
        form.add_error(f"{prefix}other", "Write down what the action is.")


@dataclass
class _Suggester:
    """Fills in what most tables would choose, and shares out the rations and the repairs."""

    party: Party
    eaten: Counter[int | None] = field(default_factory=Counter)
    actions: set[str] = field(default_factory=set)
    # Those who eat whatever their Guard.
    hungry: Collection[int] = ()

    def note(self, choice: Choice) -> Choice:
        self.eaten[choice["ration"]] += 1
        self.actions.add(choice["action"])
        return choice

    def ration(self, who: Character) -> int | None:
        # Eating is worth a ration when the reroll is as likely as not to help.
        guard_dice = dice.parse(who.guard_dice)
        if who.id not in self.hungry and who.guard * 2 >= guard_dice.low + guard_dice.high:
            return None
        left = [item for item in _rations(self.party) if item.uses > self.eaten[item.id]]
        left.sort(key=lambda item: self.party.carrier(item) != who)
        return left[0].id if left else None

    def own_action(self, who: Character) -> str:
        own = [item for item in self._unrepaired() if self.party.carrier(item) == who]
        if own:
            return f"repair:{own[0].id}"
        return f"clear:{who.conditions[-1]}" if who.conditions else ""

    def spare_action(self) -> str:
        return next((f"repair:{item.id}" for item in self._unrepaired()), "")

    def _unrepaired(self) -> list[Item]:
        return [item for item in _damaged(self.party) if f"repair:{item.id}" not in self.actions]


def suggest(
    party: Party, plans: dict[int, Choice], hungry: Collection[int] = ()
) -> dict[int, Choice]:
    """Everyone's choices: a player's own plan where there is one, and else a sensible one."""
    suggester = _Suggester(party, hungry=hungry)
    choices = {
        who.id: suggester.note(plans[who.id]) for who in party.adventurers if plans.get(who.id)
    }
    unplanned = [who for who in party.adventurers if who.id not in choices]
    for who in sorted(unplanned, key=lambda who: who.guard):
        choice = {"ration": suggester.ration(who), "action": suggester.own_action(who)}
        choices[who.id] = suggester.note(choice)
    for who in unplanned:
        if not choices[who.id]["action"]:
            choices[who.id]["action"] = suggester.spare_action()
            suggester.actions.add(choices[who.id]["action"])
    return choices


class PlanForm(Form):
    def __init__(self, data: Any, party: Party, who: Character, plan: Choice) -> None:
        super().__init__(data, initial=suggest(party, {who.id: plan}).get(who.id))
        self.fields |= _fields(party, who)

    def clean(self) -> None:
        _check(self)


class BreatherForm(Form):
    step = forms.ChoiceField(label="It takes a", choices=Step.choices[1:])
    faces = FacesField()

    def __init__(
        self,
        data: Any,
        party: Party,
        plans: dict[int, Choice],
        step: str,
        hungry: Collection[int] = (),
    ) -> None:
        super().__init__(data, initial={"step": step})
        self.party, self.plans = party, plans
        choices = suggest(party, plans, hungry)
        for who in party.adventurers:
            guard_dice = dice.parse(who.guard_dice)
            roll = forms.IntegerField(
                label=f"{guard_dice} rolled",
                required=False,
                min_value=guard_dice.low,
                max_value=guard_dice.high,
                widget=forms.NumberInput({"placeholder": guard_dice}),
            )
            for name, made in (_fields(party, who) | {"roll": roll}).items():
                made.label = f"{who.name}: {made.label or name}"
                made.initial = choices[who.id].get(name)
                self.fields[f"{who.id}-{name}"] = made

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"who": who, "planned": bool(self.plans.get(who.id))}
            | {name: self[f"{who.id}-{name}"] for name in ("ration", "action", "other", "roll")}
            for who in self.party.adventurers
        ]

    def whole_party(self) -> list[forms.BoundField]:
        return [self[name] for name in ("step", "faces", "then") if name in self.fields]

    def clean(self) -> None:
        for who in self.party.adventurers:
            _check(self, f"{who.id}-")
            chosen = self.cleaned_data
            if chosen.get(f"{who.id}-roll") is not None and not chosen.get(
                f"{who.id}-ration", True
            ):
                reason = "Guard is rerolled only with a ration. Choose one, or clear this."
                self.add_error(f"{who.id}-roll", reason)

    def arguments(self) -> dict[str, Any]:
        chosen, ids = self.cleaned_data, [who.id for who in self.party.adventurers]
        return {
            "step": chosen.get("step"),
            "faces": chosen.get("faces", ()),
            "plans": [self._plan(each) for each in ids],
            "guard_rolls": {each: chosen[f"{each}-roll"] for each in ids},
        }

    def _plan(self, character_id: int) -> breather.Plan:
        action, _, target = self.cleaned_data[f"{character_id}-action"].partition(":")
        return breather.Plan(
            character_id,
            ration_id=self.cleaned_data[f"{character_id}-ration"],
            repair_id=int(target) if action == "repair" else None,
            clear=target if action == "clear" else "",
            other=self.cleaned_data[f"{character_id}-other"] if action == "other" else "",
        )


class CampForm(BreatherForm):
    then = FacesField()

    def __init__(
        self, data: Any, party: Party, plans: dict[int, Choice], hungry: Collection[int]
    ) -> None:
        super().__init__(data, party, plans, Step.WATCH, hungry)
        self.leave_out("step")
        self.fields["faces"].label = "Dice rolled, first watch"
        self.fields["then"].label = "Second watch"

    def arguments(self) -> dict[str, Any]:
        given = super().arguments() | {"then": self.cleaned_data.get("then", ())}
        del given["step"]
        return given
