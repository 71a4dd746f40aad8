"""A campaign's own Friction Events table."""

from typing import Any

from django import forms

from campaigns.forms.base import ActionForm, EditForm, Form, lines
from campaigns.models import OwnOperation
from rules.engine.crew import effect_words
from rules.engine.crew.action_roll import Result
from rules.fields import refusal_as_invalid
from rules.forms.operations import OperationForm, effect_fields
from rules.importers import friction_events


class NewOperationForm(ActionForm, OperationForm):
    class Meta:
        model = OwnOperation
        fields = ["name", *map(str, Result)]
        widgets = dict.fromkeys(map(str, Result), lines(2))
        help_texts = {"name": "Players see it, and a cell once you reveal it."}

    def heading(self) -> list[forms.BoundField]:
        return [self["name"]]

    def cells(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in (result, *effect_fields(result))] for result in Result]

    def arguments(self) -> dict[str, Any]:
        return self.instance.contents()  # type: ignore[no-any-return]


class OwnOperationForm(EditForm, NewOperationForm):
    def arguments(self) -> dict[str, Any]:
        changes, effects = super().arguments(), {}
        for result in Result:
            if [changes.pop(name) for name in effect_fields(result) if name in changes]:
                effects[result.value] = self.instance.effects.get(result)
        return changes | {"effects": effects}


class PasteForm(Form):
    grid = forms.CharField(
        label="The table",
        max_length=100_000,
        strip=False,
        widget=lines(6),
        help_text="From a page, a spreadsheet or Markdown, with the operation types down the side "
        "or across the top. Players see a cell once you reveal it.",
    )

    def clean_grid(self) -> friction_events.Pasted:
        with refusal_as_invalid():
            return friction_events.read(self.cleaned_data["grid"])

    def effects(self) -> list[dict[str, Any]]:
        """For the preview: each cell whose words name an effect, with the one that is chosen."""
        pasted, found = self.cleaned_data["grid"], []
        answers = self.data if self.data.get("read") == pasted.digest else {}
        for n, operation in enumerate(pasted.types):
            for result in Result:
                if offered := list(effect_words.possible(operation[result])):
                    name, guess = f"effect-{n}-{result}", effect_words.sure(operation[result])
                    answer = answers.get(name, str(guess))
                    chosen = next((each for each in offered if str(each) == answer), None)
                    cell = {"name": name, "operation": operation, "result": result}
                    found.append(cell | {"offered": offered, "chosen": chosen})
        return found

    def arguments(self) -> dict[str, Any]:
        types = {each["name"]: each | {"effects": {}} for each in self.cleaned_data["grid"].types}
        for cell in self.effects():
            if chosen := cell["chosen"]:
                types[cell["operation"]["name"]]["effects"][cell["result"].value] = chosen.dump()
        return {"types": list(types.values())}
