"""A breather's choices: for one adventurer on their phone, or for the whole party at once."""

from collections import Counter
from collections.abc import Collection, Iterator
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
_Options = list[tuple[Any, str]]

_MOST_SHOWN = 12


def _rations(party: Party) -> list[Item]:
    return [item for item in party.within_reach if item.is_ration]


def _damaged(party: Party) -> list[Item]:
    return [item for item in party.within_reach if item.wear == Wear.DAMAGED]


def _located(party: Party, items: list[Item]) -> Iterator[tuple[Item, str]]:
    """Each with its name, and its slot too if its carrier has another of the same."""
    names = Counter(party.describe(item) for item in party.within_reach)
    seen = Counter[str]()
    for item in items:
        carrier, name = party.carrier(item), party.describe(item)
        seen[name] += 1
        if names[name] > 1:
            slots = sheet(party, carrier).slots if carrier else ()
            slot = next((each.number for each in slots if each.item == item), None)
            name += f", slot {slot}" if slot else f", no. {seen[name]}"
        yield item, name


def _shared(party: Party) -> tuple[_Options, _Options]:
    """The rations and the repairs, which are the same for everyone."""
    return (
        [(item.id, f"{name} ({item.uses})") for item, name in _located(party, _rations(party))],
        [
            (f"repair:{item.id}", f"Repair {name}")
            for item, name in _located(party, _damaged(party))
        ],
    )


def _fields(clearable: list[str], rations: _Options, repairs: _Options) -> dict[str, forms.Field]:
    actions = [
        ("", "No action"),
        *repairs,
        *((f"clear:{name}", f"Clear {name}") for name in clearable),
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
        near = _rations(self.party.of_group(who.group_id))
        left = [item for item in near if item.uses > self.eaten[item.id]]
        left.sort(key=lambda item: self.party.carrier(item) != who)
        return left[0].id if left else None

    def own_action(self, who: Character) -> str:
        own = [item for item in self._unrepaired() if self.party.carrier(item) == who]
        if own:
            return f"repair:{own[0].id}"
        clearable = self.party.cleared_by(who, "breather")
        return f"clear:{clearable[-1]}" if clearable else ""

    def spare_action(self, who: Character) -> str:
        near = (each for each in self._unrepaired() if self.party.group_of(each) == who.group_id)
        return next((f"repair:{item.id}" for item in near), "")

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
    for who in party.adventurers:
        # A plan made at full Guard says nothing of the day's meal.
        if who.id in hungry and who.id in choices and not choices[who.id]["ration"]:
            choices[who.id] = suggester.note(choices[who.id] | {"ration": suggester.ration(who)})
    unplanned = [who for who in party.adventurers if who.id not in choices]
    for who in sorted(unplanned, key=lambda who: who.guard):
        choice = {"ration": suggester.ration(who), "action": suggester.own_action(who)}
        choices[who.id] = suggester.note(choice)
    for who in unplanned:
        if not choices[who.id]["action"]:
            choices[who.id]["action"] = suggester.spare_action(who)
            suggester.actions.add(choices[who.id]["action"])
    return choices


def _shorten(field: Any, sent: str | None, who: Character) -> None:
    """In a host of a hundred, each list shows their own and the first few of everyone else's."""
    chosen = {"", "other", str(field.initial), sent}
    field.widget.choices = [
        (value, label)
        for n, (value, label) in enumerate(field.choices)
        if n < _MOST_SHOWN
        or str(value) in chosen
        or f"{who.name}’s" in label
        or "clear:" in str(value)
    ]


class PlanForm(Form):
    def __init__(self, data: Any, party: Party, who: Character, plan: Choice) -> None:
        super().__init__(data, initial=suggest(party, {who.id: plan}).get(who.id))
        self.fields |= _fields(party.cleared_by(who, "breather"), *_shared(party))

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
        choices, shared = suggest(party, plans, hungry), _shared(party)
        for who in party.adventurers:
            guard_dice = dice.parse(who.guard_dice)
            roll = forms.IntegerField(
                label=f"{guard_dice} rolled",
                required=False,
                min_value=guard_dice.low,
                max_value=guard_dice.high,
                widget=forms.NumberInput({"class": "typed-dice", "placeholder": guard_dice}),
            )
            clearable = party.cleared_by(who, "breather")
            for name, made in (_fields(clearable, *shared) | {"roll": roll}).items():
                made.label = f"{who.name}: {made.label or name}"
                made.initial = choices[who.id].get(name)
                self.fields[f"{who.id}-{name}"] = made
                if isinstance(made, forms.ChoiceField):
                    _shorten(made, self.data.get(f"{who.id}-{name}"), who)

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
            eats = chosen.get(f"{who.id}-ration", True)
            if chosen.get(f"{who.id}-roll") is not None and not (eats or self.has_eaten(who)):
                reason = "Guard is rerolled only with a ration. Choose one, or clear this."
                self.add_error(f"{who.id}-roll", reason)

    def has_eaten(self, who: Character) -> bool:
        """In a way that rerolls their Guard with no more food."""
        return False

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
        self.hungry = hungry
        self.leave_out("step")
        self.fields["faces"].label = "Dice rolled, first watch"
        self.fields["then"].label = "Second watch"

    def has_eaten(self, who: Character) -> bool:
        return who.id not in self.hungry

    def arguments(self) -> dict[str, Any]:
        given = super().arguments() | {"then": self.cleaned_data.get("then", ())}
        del given["step"]
        return given
