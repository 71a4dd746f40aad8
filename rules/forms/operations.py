"""An operation type with its five cells and their effects, for the admin and for a GM."""

from typing import Any

from django import forms

from rules.engine.crew.action_roll import Result
from rules.engine.crew.event_effects import MAX_AMOUNT, MAX_SUBJECT, EffectKind, EventEffect

_KINDS = [
    ("", "None"),
    (EffectKind.DICE.value, "Bonus dice"),
    (EffectKind.POSITION.value, "Steps of position"),
    (EffectKind.TICKS.value, "Ticks on a clock"),
    (EffectKind.UNRELIABLE.value, "Unreliable gear"),
    (EffectKind.VOLATILE.value, "Volatile gear"),
]


def effect_fields(result: Result) -> dict[str, forms.Field]:
    return {
        f"{result}_kind": forms.ChoiceField(label="Effect", choices=_KINDS, required=False),
        f"{result}_amount": forms.IntegerField(
            label="How many", required=False, min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT
        ),
        f"{result}_subject": forms.CharField(
            label="On what", required=False, max_length=MAX_SUBJECT
        ),
    }


class OperationForm(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for result, effect in self.instance.effects.items():
            self.initial.update(
                {f"{result}_{name}": value or None for name, value in effect.items()}
            )

    def clean(self) -> None:
        super().clean()
        found = {result.value: self._effect(result) for result in Result}
        self.instance.effects = {result: each.dump() for result, each in found.items() if each}

    def _effect(self, result: Result) -> EventEffect | None:
        kind, amount, subject = map(self.cleaned_data.get, effect_fields(result))
        if not kind:
            if (amount or subject) and not self.initial.get(f"{result}_kind"):
                self.add_error(f"{result}_kind", "Choose the effect that this is for.")
            return None
        kind = EffectKind(kind)
        if kind.has_amount and not amount and not self.has_error(f"{result}_amount"):
            self.add_error(f"{result}_amount", "Say how many, such as 1 or -1.")
        return EventEffect(kind, (amount or 0) * kind.has_amount, subject or "")


for _result in Result:
    OperationForm.declared_fields |= effect_fields(_result)
