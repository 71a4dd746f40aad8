"""A character's stress, harm and counters."""

from typing import Any

from django import forms

from campaigns.forms.base import ActionForm, EditForm, Form, lines
from campaigns.models import Counter, Member
from campaigns.models.characters import MAX_RATING
from campaigns.models.scores import LOADS, MAX_COUNT, MAX_HARM
from campaigns.presenters.crew.scores import MemberView
from rules.engine.crew.stress import HARM_BOXES, HARM_LEVELS
from rules.importers.source import one_line


class MemberForm(EditForm, forms.ModelForm[Member]):
    class Meta:
        model = Member
        fields = ["stress", "traumas", *HARM_BOXES]
        widgets = {"traumas": lines(2)}
        help_texts = {"traumas": "A line each."}

    def __init__(self, data: Any, who: MemberView) -> None:
        stored = Member.objects.filter(character=who.id).first()
        super().__init__(data, instance=stored)
        self.who = who
        self.fields["stress"].label = f"Stress, of {who.boxes}"
        for each in who.actions:
            self._add(f"rating{each.place}", each.name, each.rating, MAX_RATING)
        for count in who.counts:
            self._add(
                f"count{count.id}", count.name, count.value, count.top or MAX_COUNT, -MAX_COUNT
            )

    def _add(self, name: str, label: str, value: int, top: int, least: int = 0) -> None:
        self.fields[name] = forms.IntegerField(
            label=label, initial=value, min_value=least, max_value=top
        )

    def _starting(self, *starts: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(starts)]

    def numbers(self) -> list[forms.BoundField]:
        return self._starting("stress", "count")

    def words(self) -> list[forms.BoundField]:
        return self._starting("traumas", *HARM_BOXES)

    def ratings(self) -> list[forms.BoundField]:
        return self._starting("rating")

    def arguments(self) -> dict[str, Any]:
        changes = super().arguments()

        def numbered(start: str) -> dict[int, int]:
            names = [name for name in changes if name.startswith(start)]
            return {int(name.removeprefix(start)): changes.pop(name) for name in names}

        ratings, counts = numbered("rating"), numbered("count")
        return changes | {"ratings": ratings, "counts": counts}


class HarmForm(Form):
    text = forms.CharField(
        label="The harm",
        required=False,
        max_length=MAX_HARM,
        help_text="Such as Concussed. Everyone sees it.",
    )
    level = forms.TypedChoiceField(
        coerce=int,
        choices=[(level, f"Level {level}: {means}") for level, means in HARM_LEVELS.items()],
        initial=1,
        widget=forms.RadioSelect,
        help_text="If that level is full, it moves up.",
    )


class LoadForm(Form):
    load = forms.TypedChoiceField(
        coerce=int,
        choices=[(n, f"{name}: {n}") for n, name in LOADS.items()],
        widget=forms.RadioSelect,
    )
    item = forms.CharField(label="Declare a thing", max_length=MAX_HARM, required=False)
    weight = forms.TypedChoiceField(
        label="Its Load",
        coerce=int,
        choices=[(n, n) for n in (1, 2, 3, 0)],
        required=False,
    )

    def __init__(self, data: Any, who: MemberView) -> None:
        super().__init__(data, initial={"load": who.load or 5})
        if free := who.capacity - who.load:
            self.fields["load"].help_text = f"The Friction event adds {free} to each."

    def clean_weight(self) -> int:
        return 1 if (weight := self.cleaned_data["weight"]) == "" else int(weight)


class FlashbackForm(Form):
    what = forms.CharField(
        label="What you did before", max_length=300, help_text="Everyone sees it."
    )
    cost = forms.IntegerField(
        label="Stress",
        min_value=0,
        max_value=9,
        initial=1,
        help_text="0 if it was easy, 1 if unlikely, 2 or more if elaborate.",
    )


class NameForm(Form):
    what = forms.ChoiceField(choices=[(name, name) for name in ("traumas", *HARM_BOXES)])
    text = forms.CharField(label="What it is", max_length=MAX_HARM)

    def clean_text(self) -> str:
        return one_line(self.cleaned_data["text"])


class StepForm(Form):
    by = forms.IntegerField(min_value=-9, max_value=9)


class FateForm(Form):
    status = forms.ChoiceField(choices=[("retired", "Retired"), ("dead", "Dead")])


class NewCounterForm(ActionForm, forms.ModelForm[Counter]):
    class Meta:
        model = Counter
        fields = ["name", "top", "each", "private"]
        labels = {"top": "Highest it can go"}
        help_texts = {
            "top": "Leave it empty for no limit.",
            "name": "Such as Coin or Rep. Players see it, unless it is yours alone.",
        }


class CounterForm(EditForm, NewCounterForm):
    class Meta(NewCounterForm.Meta):
        fields = ["name", "value", "top", "private"]

    def __init__(self, data: Any, counter: Counter) -> None:
        super().__init__(data, instance=counter)
        if counter.each:
            self.leave_out("value")
