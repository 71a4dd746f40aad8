"""The downtime actions. A GM's form chooses the character; a player's has only their own."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from django import forms

from campaigns.forms.base import FacesField, Form, IdField
from campaigns.models import Clock
from campaigns.presenters.crew import factions
from campaigns.presenters.crew.factions import Dealings
from campaigns.presenters.crew.projects import ClockView
from campaigns.presenters.crew.tracks import allowance
from campaigns.presenters.party.cards import Card
from campaigns.presenters.player import Tabletop
from rules.engine.crew.factions import STRAINED_AT
from rules.engine.errors import Refusal
from rules.engine.odds.scores import overindulging
from rules.engine.party import Wear
from rules.engine.words import dice_count, signed
from rules.models import Upkeep


class ActorForm(Form):
    character_id = IdField(label="Character", widget=forms.Select({"data-anchor": True}))

    def __init__(
        self,
        data: Any,
        table: Tabletop,
        chosen: Mapping[str, Any],
        only: int | None = None,
        among: Collection[int] | None = None,
    ) -> None:
        """`chosen` is what has been picked so far, which the rest of the form follows."""
        super().__init__(data)
        left = {card.id: actions for card, actions in table.actions_left}
        cards = {card.id: card for card in table.party_cards if only in (None, card.id)}
        cards = {pk: card for pk, card in cards.items() if among is None or pk in among}
        if not (cards and left):
            raise Refusal("Only someone who is with the crew can take a downtime action.")
        names = [(pk, f"{card.name} ({allowance(left[pk])})") for pk, card in cards.items()]
        self.set_choices("character_id", names)
        self.initial["character_id"] = max(cards, key=lambda pk: left[pk])
        if only:
            self.fields["character_id"].widget = forms.HiddenInput()
        self.chosen = data or chosen
        self.card: Card = cards[self.previewed(self.chosen, "character_id")]


class _DiceForm(ActorForm):
    bonus = forms.TypedChoiceField(
        label="Bonus dice",
        coerce=int,
        choices=[(n, f"{signed(n)}d") for n in range(-4, 7)],
        initial=0,
    )
    penalty = forms.BooleanField(label="Entropy drags: −1d", required=False)
    faces = FacesField()

    def __init__(self, data: Any, table: Tabletop, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, table, *args, **kwargs)
        if not (table.crew and table.crew.scene and table.crew.tracks.entropy):
            self.leave_out("penalty")
        elif self["character_id"].is_hidden:
            self.fields["penalty"].help_text = "If the GM says so."

    def _rate(self, rating: int) -> None:
        dragged = "penalty" in self.fields and self.previewed(self.chosen, "penalty")
        self.pool: int = rating + self.previewed(self.chosen, "bonus") - dragged
        dice = dice_count(self.pool) if self.pool > 0 else "2 dice, read the lower"
        self.fields["faces"].widget.attrs["placeholder"] = f"Type your {dice}"

    def arguments(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        given["bonus"] -= given.pop("penalty", 0)
        return given


class RollForm(_DiceForm):
    action = IdField(label="Action")

    field_order = ["character_id", "action"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ratings = [rating for _, rating in self.card.ratings]
        labels = [f"{name}: {dice_count(rating)}" for name, rating in self.card.ratings]
        self.set_choices("action", list(enumerate(labels)))
        self.initial["action"] = ratings.index(max(ratings))
        self._rate(ratings[self.previewed(self.chosen, "action")])


class ViceForm(_DiceForm):
    def __init__(self, data: Any, table: Tabletop, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, table, *args, **kwargs)
        scene = table.crew.scene if table.crew else None
        if not (who := scene and scene.member(self.card.id)):
            raise Refusal("This crew keeps no stress here.")
        self.who, self.attribute = who, min(who.attributes, key=lambda each: each.rating)
        self._rate(self.attribute.rating)
        self.overindulging = overindulging(self.pool, who.stress)


class ReduceForm(RollForm):
    upkeep = forms.ModelChoiceField(Upkeep.objects.all(), label="Reduce it by", empty_label=None)

    field_order = ["character_id", "upkeep", "action"]

    def __init__(
        self, data: Any, table: Tabletop, *args: Any, dealings: Dealings, **kwargs: Any
    ) -> None:
        super().__init__(data, table, *args, **kwargs)
        assert table.crew
        scene, is_strained = table.crew.scene, table.crew.tracks.entropy >= STRAINED_AT
        has_coin = bool(scene and any(each.name.casefold() == "coin" for each in scene.counts))
        if not (dealings or (is_strained and has_coin)):
            return
        self.initial["upkeep"] = Upkeep.objects.first()
        chosen = self.initial["upkeep"] and self.previewed(self.chosen, "upkeep")
        kind = factions.upkeep_keys().get(chosen.pk if chosen else 0)
        owed = [(each.id, f"{each.name} ({each.amount})") for each in dealings.debts if each.amount]
        if kind == factions.RELATIONS and dealings.factions:
            named = [("", "Nobody in particular"), *((e.id, e.name) for e in dealings.factions)]
            self.fields["faction_id"] = IdField(label="With", choices=named, required=False)
        elif kind == factions.FINANCE and owed:
            self.fields["debt_id"] = IdField(
                label="Pay toward", choices=[("", "No debt"), *owed], required=False
            )
            self.fields["pay"] = forms.IntegerField(
                label="Coin", min_value=1, max_value=9999, initial=1, required=False
            )
        elif kind == factions.MAINTENANCE and is_strained and has_coin:
            label = "It costs 1 Coin, at this Entropy"
            self.fields["costs_coin"] = forms.BooleanField(
                label=label, required=False, initial=True
            )


class RecoverForm(_DiceForm):
    healer_id = IdField(label="Treated by", required=False)
    action = IdField(label="With")

    field_order = ["character_id", "healer_id", "action"]

    def __init__(
        self, data: Any, table: Tabletop, chosen: Mapping[str, Any], only: int | None = None
    ) -> None:
        everyone = table.crew.scene.members if table.crew and table.crew.scene else []
        if not (hurt := [each.id for each in everyone if each.harm and only in (None, each.id)]):
            raise Refusal("There is no harm to recover from.")
        super().__init__(data, table, chosen, only, among=hurt)
        others = [(each.id, each.name) for each in everyone if each.id != self.card.id]
        alone = [(self.card.id, "Themselves: 2 stress"), ("", "Nobody: 1 stress, and no dice")]
        self.set_choices(
            "healer_id", [*others, (0, "Someone else: their dice are the bonus"), *alone]
        )
        self.initial["healer_id"] = others[0][0] if others else 0
        healer = table.card(self.previewed(self.chosen, "healer_id"))
        rated = healer.ratings if healer else self.card.ratings
        self.set_choices(
            "action", [(n, f"{name}: {dice_count(of)}") for n, (name, of) in enumerate(rated)]
        )
        self.initial["action"] = max(range(len(rated)), key=lambda n: rated[n][1])
        if not healer:
            self.fields["action"].widget = forms.HiddenInput()
        self._rate(rated[self.previewed(self.chosen, "action")][1] if healer else 0)


class ProjectForm(RollForm):
    clock_id = IdField(label="Project")

    field_order = ["character_id", "clock_id", "action"]

    def __init__(self, *args: Any, clocks: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        running = [
            (each.id, f"{each.name} ({_progress(each)})")
            for each in clocks
            if (each.filled < each.segments or not each.segments) and not each.for_score
        ]
        if not running:
            raise Refusal("No project is under way. The GM can start a clock for one.")
        self.set_choices("clock_id", running)


def _progress(clock: Clock | ClockView) -> str:
    return f"{clock.filled} of {clock.segments}" if clock.segments else "progress hidden"


class RepairForm(ActorForm):
    item_id = IdField(label="Item")

    def __init__(self, data: Any, table: Tabletop, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, table, *args, **kwargs)
        worn = [
            (item.id, f"{table.party.describe(item)} ({item.wear})")
            for item in table.party.within_reach
            if item.wear != Wear.SOUND
        ]
        if not worn:
            raise Refusal("Nothing is damaged or broken.")
        self.set_choices("item_id", worn)


class OtherForm(ActorForm):
    what = forms.CharField(label="What they do", max_length=300, help_text="Everyone sees it.")


class PlanForm(Form):
    """The actions that the crew means to spend on Friction, for the odds."""

    MAX_ACTIONS = 24

    plan = forms.CharField(
        label="Dice of each action planned",
        required=False,
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, chosen: Mapping[str, Any], table: Tabletop) -> None:
        left = {card.id: actions for card, actions in table.actions_left}
        best = [
            max(rating for _, rating in card.ratings)
            for card in table.party_cards
            for _ in range(left[card.id])
        ]
        usual = " ".join(map(str, best[: self.MAX_ACTIONS]))
        super().__init__({"plan": chosen.get("plan", usual)})

    def clean_plan(self) -> list[int]:
        return read_plan(self.cleaned_data["plan"])


def read_plan(typed: str) -> list[int]:
    """The dice of each action: `3 2`, `3d 2d` and `3d6, 2d6` alike."""
    bare = re.sub(r"(?i)(?<=\d) ?(dice|die|d6?)\b", "", typed)
    pools = ["1" if each == "d6" else each for each in re.findall(r"[^\s,;+/]+", bare.lower())]
    if len(pools) > PlanForm.MAX_ACTIONS or not all(re.fullmatch(r"\d|10", n) for n in pools):
        raise forms.ValidationError(
            f"Give the dice of up to {PlanForm.MAX_ACTIONS} actions, each from 0 to 10, with "
            "spaces between, like 3 2 0 or 3d6 2d6."
        )
    return list(map(int, pools))
