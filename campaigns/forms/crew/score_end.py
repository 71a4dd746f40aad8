"""The end of a Score: its Friction, and where the crew has factions its payoff."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django import forms

from campaigns.actions.crew.scores import Payoff
from campaigns.forms.base import Form
from campaigns.forms.crew.cycle import ticked
from campaigns.forms.crew.factions import faction_field
from campaigns.models import Clock, Crew
from campaigns.presenters.crew.factions import Dealings, FactionView
from rules.engine.crew import factions
from rules.engine.crew.cycle import CrewRules, Fallout, Magnitude
from rules.engine.words import excerpt, listed, signed
from rules.models import CrewRuleset

_CHANGES = [(n, signed(n) if n else "No change") for n in (1, 0, -1, -2)]


class EndScoreForm(Form):
    magnitude = forms.TypedChoiceField(
        coerce=Magnitude, widget=forms.RadioSelect, initial=Magnitude.NOTICEABLE
    )
    illegal = forms.BooleanField(label="Broke a law or an agreement (+1)", required=False)
    unsafe = forms.BooleanField(label="Used unsafe equipment or supplies (+1)", required=False)
    embarrassing = forms.BooleanField(label="Embarrassed a major power (+1)", required=False)
    reduction = forms.TypedChoiceField(
        label="Kept quiet, authorized or cleaned up",
        coerce=int,
        choices=[(0, "No"), (1, "−1"), (2, "−2")],
        initial=0,
    )

    def __init__(
        self, data: Any, rules: CrewRules, worn_gear: str, clocks: Sequence[Clock] = ()
    ) -> None:
        super().__init__(data)
        self.target, self.enemy, self.payoff = "", "", list[forms.BoundField]()
        for clock in clocks:
            label = f"Keep {clock} ({clock.filled} of {clock.segments})"
            self.fields[f"keep{clock.pk}"] = forms.BooleanField(label=label, required=False)
        meanings = {field.name: field.help_text for field in CrewRuleset._meta.fields}
        sizes = [
            (size.value, f"{size.title()} (+{getattr(rules, size)}). {meanings[size]}")
            for size in Magnitude
        ]
        self.set_choices("magnitude", sizes)
        self.fields["unsafe"].help_text = worn_gear

    def offer_payoff(self, crew: Crew, dealings: Dealings, chosen: Mapping[str, Any]) -> None:
        """Worked out from what is `chosen` so far, and open to correction."""
        target, patron = dealings.find(crew.target_id), dealings.find(crew.patron_id)
        self.target, had = target.name if target else "", set(self.fields)
        if target and target.tier > crew.tier:
            self.initial["embarrassing"] = True
            self.fields["embarrassing"].help_text = f"{target.name} is above the crew’s Tier."
        label = "Wholly secret: no Rep, and no change of status"
        self.fields["secret"] = forms.BooleanField(label=label, required=False)
        secret, size = (self.previewed(chosen, name) for name in ("secret", "magnitude"))
        rep = factions.rep(crew.tier, target.tier if target else None, secret=secret)
        self.fields |= {"rep": _amount("Rep", rep), "coin": _amount("Coin", factions.COIN[size])}
        hurt = -2 if size in (Magnitude.MAJOR, Magnitude.CATASTROPHIC) else -1
        for faction, by in ((target, hurt), (patron, 1)):
            if faction and not secret:
                label = f"Status with {faction.name}, now {factions.shown(faction.status)}"
                self.fields[f"status{faction.id}"] = _change(label, by)
        others = [each for each in dealings.factions if each not in (target, patron)]
        if others and not secret:
            self.fields["other"] = faction_field("Also hurt or helped", others)
            if self.previewed(chosen, "other"):
                self.fields["other_change"] = _change("Its status", -1)
        self._offer_war(dealings, chosen)
        self.payoff = [self[name] for name in self.fields if name not in had]

    def _offer_war(self, dealings: Dealings, chosen: Mapping[str, Any]) -> None:
        """A war that was on costs this Score. One that it starts shortens its Downtime too."""

        def after(faction: FactionView) -> int:
            name = f"status{faction.id}"
            return faction.status + ((name in self.fields and self.previewed(chosen, name)) or 0)

        before = [each for each in dealings.factions if each.status == factions.WAR]
        now = [each for each in dealings.factions if after(each) <= factions.WAR]
        self.enemy = listed(each.name for each in before)
        for name, label, enemies in (
            ("war", f"At war with {self.enemy} (+1)", before),
            ("at_war", f"At war with {listed(e.name for e in now)}: one downtime action each", now),
        ):
            if enemies:
                # Players would learn of a war that is still a secret.
                known = any(each.revealed for each in enemies)
                self.fields[name] = forms.BooleanField(label=label, required=False, initial=known)
                self.fields[name].help_text = "" if known else "Players would learn of a war."

    def read_fallout(self, value: Callable[[str], Any]) -> Fallout:
        war = excerpt(self.enemy, 80) if "war" in self.fields and value("war") else ""
        return Fallout(
            **{name: value(name) for name in self.base_fields}, target=self.target, war=war
        )

    def _payoff(self) -> Payoff:
        given = self.cleaned_data
        statuses = [
            (int(name.removeprefix("status")), by)
            for name, by in given.items()
            if name.startswith("status") and by
        ]
        if given.get("other"):
            statuses.append((given["other"], given["other_change"] or 0))
        return Payoff(
            given["rep"] or 0, given["coin"] or 0, tuple(statuses), given.get("at_war", False)
        )

    def fallout(self) -> list[forms.BoundField]:
        return [self[name] for name in self.base_fields]

    def kept(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("keep")]

    def arguments(self) -> dict[str, Any]:
        fallout, payoff = (
            self.read_fallout(self.cleaned_data.get),
            self._payoff() if self.payoff else None,
        )
        return {"fallout": fallout, "keep": ticked(self, "keep"), "payoff": payoff}


def _change(label: str, initial: int) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=_CHANGES, coerce=int, initial=initial, required=False
    )


def _amount(label: str, initial: int) -> forms.Field:
    return forms.IntegerField(
        label=label, min_value=0, max_value=999, initial=initial, required=False
    )
