"""The rolls that have no Action."""

from fractions import Fraction
from typing import Any

from django import forms

from campaigns.forms.crew.rolls import RollForm, number, rated, scale
from campaigns.presenters.crew import roll_odds
from campaigns.presenters.crew.scores import MemberView
from rules.engine.crew import score
from rules.engine.crew.score import Outcome, RollKind
from rules.engine.errors import Refusal
from rules.engine.odds import scores as odds
from rules.engine.words import dice_count


class ResistForm(RollForm):
    kind = RollKind.RESIST

    def __init__(self, *args: Any, who: MemberView, place: int | None) -> None:
        super().__init__(*args)
        self.who, self.title = who, f"{who.name} resists"
        if place is None:
            place = max(who.attributes, key=lambda each: each.rating).place
        self.fields["attribute"] = scale("Attribute", rated(who.attributes), int, place)

    @property
    def pools(self) -> list[int]:
        return [score.pool(self.who.attributes[self.value("attribute")].rating, self.modifiers)]

    def trauma(self) -> Fraction:
        return odds.trauma_from_resisting(self.pools[0], self.who.stress, self.who.boxes)

    def notes(self) -> list[str]:
        return [f"It costs 6 stress less the die. {self.who.name} has {self.who.stress} marked."]

    def arguments(self) -> dict[str, Any]:
        attribute = self.cleaned_data["attribute"]
        return super().arguments() | {"character_id": self.who.id, "attribute": attribute}


class FortuneForm(RollForm):
    kind, title = RollKind.FORTUNE, "A fortune roll"

    def __init__(self, *args: Any, by_gm: bool) -> None:
        super().__init__(*args)
        self.leave_out("bonus")
        self.fields["dice"] = number("Dice", [(n, dice_count(n)) for n in range(13)], 1)
        hint = {"placeholder": "What for? All who see it read this."}
        self.fields["about"] = forms.CharField(
            label="What for", required=False, max_length=200, widget=forms.TextInput(hint)
        )
        if by_gm:
            self.fields["private"] = forms.BooleanField(label="Only you see it", required=False)

    @property
    def pools(self) -> list[int]:
        return [score.pool(self.value("dice"), self.modifiers)]

    def arguments(self) -> dict[str, Any]:
        given = {name: self.cleaned_data.get(name, False) for name in ("dice", "about", "private")}
        return super().arguments() | given


class EngagementForm(RollForm):
    kind, title = RollKind.ENGAGEMENT, "The engagement roll"

    @property
    def pools(self) -> list[int]:
        return [score.pool(1, self.modifiers)]

    def bands(self) -> list[roll_odds.Band]:
        *names, _ = (score.position_of(each.opening, self.modifiers).title() for each in Outcome)
        return roll_odds.bands(self.kind, self.pools, [*names, "Critical"])

    def notes(self) -> list[str]:
        return [
            "One die, plus or minus one for each advantage or drawback. It sets the first position."
        ]


class UseForm(RollForm):
    kind, title = RollKind.USE, "An Unreliable use"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if self.scene.use_fails is None:
            raise Refusal("Nothing is known to be Unreliable in this Score.")
        self.leave_out("bonus")
        tier = self.scene.tier
        qualities = [
            (n, f"Quality {n}, the crew’s Tier" if n == tier else f"Quality {n}") for n in range(9)
        ]
        self.fields["dice"] = number("Quality", qualities, tier)

    @property
    def pools(self) -> list[int]:
        return [self.value("dice")]

    def arguments(self) -> dict[str, Any]:
        return {"quality": self.cleaned_data["dice"], "faces": self.cleaned_data["faces"]}
