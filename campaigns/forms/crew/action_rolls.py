"""An action roll, alone or in a group."""

from typing import Any
from urllib.parse import urlencode

from django import forms

from campaigns.forms.base import FacesField, IdField
from campaigns.forms.crew.rolls import RollForm, number, rated, scale
from campaigns.presenters.crew.scores import MemberView, Scene
from rules.engine.crew import action_roll, score, stress
from rules.engine.crew.score import STATED_EFFECTS, Effect, Modifier, Position, RollKind
from rules.engine.errors import Refusal
from rules.engine.words import dice_count, listed


class _ActionForm(RollForm):
    team: list[MemberView]

    def _set_stakes(self) -> None:
        self.fields["position"] = scale("Position", Position, Position, self.scene.position)
        self.fields["effect"] = scale("Effect", STATED_EFFECTS, Effect, self.scene.effect)

    def _offer_help(self, leader: MemberView) -> None:
        if helpers := [
            (each.id, each.name) for each in self.scene.members if each not in self.team
        ]:
            named = [(pk, f"{name} +1d") for pk, name in helpers]
            self.fields["helper"] = IdField(
                label="Assist", choices=[("", "Assist"), *named], required=False
            )
        self.offer(score.bargain(leader.ref))
        self.fields["price"] = forms.CharField(
            label="The bargain’s price",
            required=False,
            max_length=200,
            widget=forms.TextInput({"placeholder": "The price. Everyone sees it."}),
        )

    @property
    def modifiers(self) -> list[Modifier]:
        helper = self.scene.member(self.value("helper")) if "helper" in self.fields else None
        helped = self.scene.member(self.value("helped")) if "helped" in self.fields else None
        assists = [score.assist(helper.ref, (helped or self.team[0]).ref)] if helper else []
        return assists + super().modifiers

    @property
    def pools(self) -> list[int]:
        action, counted = self.value("action"), self.modifiers
        return [score.pool(each.actions[action].rating, counted, each.id) for each in self.team]

    def notes(self) -> list[str]:
        counted, event = self.modifiers, self.scene.event
        notes = [
            f"{each.name} needs help, or must push to act: {text}."
            for each in self.team
            for level, text in each.ailments
            if level == 3
        ]
        if costs := _costs(counted, self.scene):
            notes.append(f"It costs {costs}.")
        position = score.position_of(self.value("position"), counted)
        effect = score.effect_of(self.value("effect"), counted)
        if (position, effect) != (self.value("position"), self.value("effect")):
            notes.append(f"That makes it {position}, with {effect} effect.")
        if event and event.explained:
            notes.append(event.explained)
        try:
            score.check(counted)
        except Refusal as refusal:
            notes.append(str(refusal))
        return notes

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("bargain") and not self.cleaned_data.get("price"):
            self.add_error("price", "Write down the bargain’s price.")

    def arguments(self) -> dict[str, Any]:
        return {
            "character_id": self.team[0].id,
            "modifiers": self.modifiers,
            "price": self.cleaned_data["price"] if self.cleaned_data["bargain"] else "",
            **{name: self.cleaned_data[name] for name in ("action", "position", "effect")},
        }


def _hindered(who: MemberView) -> list[Modifier]:
    needs_help = any(level == 3 for level, _ in who.harm)
    return [*score.penalties(who.ref, who.ailments), *[score.push_to_act(who.ref)] * needs_help]


def _costs(counted: list[Modifier], scene: Scene) -> str:
    owed = {who: sum(m.stress for m in counted if m.payer == who.id) for who in scene.members}
    return listed(_cost(who, amount) for who, amount in owed.items() if amount)


def _cost(who: MemberView, amount: int) -> str:
    cost = f"{who.name} {amount} stress"
    return f"{cost} and a trauma" if stress.mark(who.stress, amount, who.boxes).trauma else cost


class SoloForm(_ActionForm):
    kind = RollKind.ACTION

    def __init__(self, *args: Any, who: MemberView, place: int | None) -> None:
        """`place` is that of the Action that the form starts on."""
        super().__init__(*args)
        self.team = [who]
        unrated = next((each.place for each in who.actions if not each.rating), 0)
        self.fields["action"] = number(
            "Action", rated(who.actions), unrated if place is None else place
        )
        self.title = f"{who.name} rolls {who.actions[self.value('action')].name}"
        self._set_stakes()
        self.offer(score.push(who.ref), score.push(who.ref, for_effect=True))
        self._offer_help(who)
        self.offer(*_hindered(who))

    @property
    def as_a_group(self) -> str:
        """The query that opens a group action on the same choices, if there can be one."""
        chosen = {name: self.value(name) for name in ("action", "position", "effect")}
        return urlencode({"leader": self.team[0].id, **chosen}) if self.scene.members[1:] else ""

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"faces": {self.team[0].id: self.cleaned_data["faces"]}}


class GroupForm(_ActionForm):
    kind, title = RollKind.GROUP, "A group action"

    def __init__(self, *args: Any, who: MemberView | None) -> None:
        """With no `who`, the form asks who leads."""
        super().__init__(*args)
        self.leave_out("faces")
        if len(everyone := self.scene.members) < 2:
            raise Refusal("A group action takes two or more who are with the crew.")
        if who is None:
            leaders = [(each.id, f"{each.name} leads") for each in everyone]
            self.fields["leader"] = number("Leader", leaders, everyone[0].id)
            who = next(each for each in everyone if each.id == self.value("leader"))
        names = [(each.place, each.name) for each in who.actions]
        self.fields["action"] = number("Action", names, (who.best_actions or who.actions)[0].place)
        self.others = [each for each in everyone if each != who]
        for each in self.others:
            label = f"{each.name} {each.actions[self.value('action')].rating}"
            self.fields[f"with-{each.id}"] = forms.BooleanField(label=label, required=False)
        self.team = [who, *(each for each in self.others if self.value(f"with-{each.id}"))]
        self._set_stakes()
        for name in self.fields.keys() & {"leader", "action", "position", "effect"}:
            self.fields[name].initial = self.value(name)
        self._offer_help(who)
        if "helper" in self.fields and self.value("helper"):
            helped = [(each.id, f"assists {each.name}") for each in self.team]
            self.fields["helped"] = number("Whom they assist", helped, who.id)
        self.fields["apart"] = forms.BooleanField(label="Each rolls their own", required=False)
        self.offer(score.push(who.ref, for_effect=True, named=True))
        for each in self.team:
            self.offer(score.push(each.ref, named=True), *_hindered(each))
        for each, pool in zip(self.team, self.pools, strict=True):
            self.fields[f"faces-{each.id}"] = field = FacesField()
            field.label = f"{each.name}: {dice_count(action_roll.dice_rolled(pool))}"

    @property
    def button(self) -> str:
        return "Call for the rolls" if self.value("apart") else "Roll for everyone"

    def joining(self) -> list[forms.BoundField]:
        return [self[f"with-{each.id}"] for each in self.others]

    def hands(self) -> list[forms.BoundField]:
        return [] if self.value("apart") else [self[f"faces-{each.id}"] for each in self.team]

    def notes(self) -> list[str]:
        return [
            f"The best result counts. {self.team[0].name} takes 1 stress for each who fails.",
            *super().notes(),
        ]

    def clean(self) -> None:
        super().clean()
        if len(self.team) < 2:
            self.add_error(None, f"Choose who joins {self.team[0].name}.")

    def arguments(self) -> dict[str, Any]:
        faces = {each.id: self.cleaned_data[f"faces-{each.id}"] for each in self.team}
        others, apart = [each.id for each in self.team[1:]], self.cleaned_data["apart"]
        return super().arguments() | {"others": others, "faces": faces, "apart": apart}


class OwnRollForm(RollForm):
    """One member's roll in a group action that is waiting for it."""

    kind = RollKind.GROUP

    def __init__(self, *args: Any, who: MemberView) -> None:
        super().__init__(*args)
        if not ((group := self.scene.group) and who.id in group.waiting):
            raise Refusal(f"No group action is waiting for {who.name}.")
        self.who, self.group, self.title = (
            who,
            group,
            f"{who.name} rolls {group.name}, for the group",
        )
        self.keep("faces")
        counted, self.offers = {each.key for each in group.counted}, []
        self.offer(*(e for e in (score.push(who.ref), *_hindered(who)) if e.key not in counted))

    @property
    def pools(self) -> list[int]:
        counted = [*self.group.counted, *self.modifiers]
        return [score.pool(self.who.actions[self.group.action].rating, counted, self.who.id)]

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"character_id": self.who.id}
