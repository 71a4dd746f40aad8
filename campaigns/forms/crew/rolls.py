"""Setting up a roll. Every field may be left alone, so that a roll is two taps."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from django import forms

from campaigns.forms.base import FacesField, Form
from campaigns.presenters.crew import roll_odds
from campaigns.presenters.crew.scores import Rated, Scene
from rules.engine.crew.score import Modifier, RollKind
from rules.engine.words import dice_count, signed


def scale(label: str, steps: Iterable[Any], coerce: Any, initial: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[each if isinstance(each, tuple) else (each.value, each.title()) for each in steps],
        coerce=coerce,
        initial=initial,
        empty_value=coerce(initial),
        required=False,
        widget=forms.RadioSelect,
    )


def number(label: str, choices: Iterable[tuple[int, str]], initial: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=int,
        initial=initial,
        empty_value=initial,
        required=False,
    )


def rated(ratings: Iterable[Rated]) -> list[tuple[int, str]]:
    return [(each.place, f"{each.name} {each.rating}") for each in ratings]


class RollForm(Form):
    """`chosen` is what has been picked so far, which the odds follow."""

    kind: ClassVar[RollKind]
    title: str

    def __init__(self, data: Any, chosen: Mapping[str, Any], scene: Scene) -> None:
        super().__init__(data, auto_id="roll_%s")
        self.chosen, self.scene = chosen if data is None else data, scene
        self.offers: list[Modifier] = []
        self.fields["faces"] = FacesField()
        self.fields["faces"].widget.attrs["placeholder"] = "Dice rolled"
        others = [(n, f"{signed(n)}d" if n else "Other dice") for n in range(6, -5, -1)]
        self.fields["bonus"] = number("Other dice", others, 0)
        if scene.event:
            self.offer(*scene.event.offered_on(self.kind, secret=scene.event_is_secret))

    def value(self, name: str) -> Any:
        return self.previewed(self.chosen, name)

    def offer(self, *modifiers: Modifier) -> None:
        self.offers += modifiers
        for each in modifiers:
            self.fields[each.key] = forms.BooleanField(label=each.label, required=False)

    def _named(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def subjects(self) -> list[forms.BoundField]:
        return self._named("leader", "action", "dice", "about")

    def scales(self) -> list[forms.BoundField]:
        return self._named("attribute", "position", "effect")

    def lists(self) -> list[forms.BoundField]:
        return self._named("helper", "helped", "bonus")

    def chips(self) -> list[tuple[forms.BoundField, Modifier]]:
        offers = sorted(self.offers, key=lambda each: each.key == "event")
        return [(self[each.key], each) for each in offers]

    @property
    def modifiers(self) -> list[Modifier]:
        counted = [each for each in self.offers if self.value(each.key)]
        bonus = self.value("bonus") if "bonus" in self.fields else 0
        return [*counted, Modifier("other", "", "", bonus)] if bonus else counted

    @property
    def pools(self) -> list[int]:
        raise NotImplementedError

    @property
    def button(self) -> str:
        pool = self.pools[0]
        return f"Roll {dice_count(pool)}" if pool > 0 else "Roll 2, read the lower"

    def bands(self) -> list[roll_odds.Band]:
        return roll_odds.bands(self.kind, self.pools)

    def notes(self) -> list[str]:
        return []

    def arguments(self) -> dict[str, Any]:
        return {"modifiers": self.modifiers, "faces": self.cleaned_data["faces"]}
