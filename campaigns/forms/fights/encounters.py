import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib.auth.models import User

from campaigns.actions.fights.attacks import Manner
from campaigns.forms.base import EditForm, Form, IdField, lines
from campaigns.models import Band, Campaign, Encounter, Foe
from campaigns.presenters import fights
from campaigns.presenters.world.places import stops
from rules.engine import dice
from rules.engine.creatures import Creature
from rules.engine.errors import Refusal
from rules.engine.library import stat_line
from rules.engine.words import excerpt, listed
from rules.fields import refusal_as_invalid
from rules.forms.bestiary import Bestiary
from rules.importers.stat_lines import read_chapter

_EXAMPLE = "4 Guard, 1 Armor, STR 12, claws (d6)"


class _ListField(forms.Field):
    widget = forms.MultipleHiddenInput


class AttackForm(Form):
    """A weapon is "c4:17", a character and their item, or "b2:claws (d6)", a group and its attack.

    A target is "f9", a creature, or "c4". "ticked" is those in `also`, and "all" is all there are.
    """

    weapon = forms.RegexField(
        r"^(c[0-9]{1,15}:[0-9]{1,15}|b[0-9]{1,15}:.+)$",
        error_messages=dict.fromkeys(("required", "invalid"), "Tap one first, then its target."),
    )
    target = forms.CharField(max_length=20)
    also = _ListField(required=False)
    impaired = forms.BooleanField(required=False)
    enhanced = forms.BooleanField(required=False)
    blast = forms.BooleanField(required=False)
    typed = forms.CharField(label="The die", required=False, max_length=600)
    save = forms.IntegerField(label="The save", required=False, min_value=1, max_value=20)

    def __init__(self, data: Any, foes: list[int], characters: list[int]) -> None:
        """`foes` and `characters` are the ids of those who can be struck."""
        super().__init__(data)
        self.targets = {
            "c": {f"f{pk}": pk for pk in foes},
            "b": {f"c{pk}": pk for pk in characters},
        }

    def clean_typed(self) -> list[int]:
        typed = [each for each in re.split(r"[\s,;+/]+", self.cleaned_data["typed"]) if each]
        if not all(re.fullmatch(r"[0-9]{1,3}", each) for each in typed):
            raise forms.ValidationError(
                "Type what it shows, like 7, or one for each target: 7 2 5."
            )
        return list(map(int, typed))

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        side, (owner, _, weapon) = given["weapon"][0], given["weapon"][1:].partition(":")
        manner = Manner(
            *(given[name] for name in ("impaired", "enhanced", "blast", "typed", "save"))
        )
        targets = self._chosen(self.targets[side])
        if side == "b":
            return {
                "band_id": int(owner),
                "attack": weapon,
                "character_ids": targets,
                "manner": manner,
            }
        who = {"character_id": int(owner), "item_id": int(weapon) or None}
        return who | {"foe_ids": targets, "manner": manner}

    def _chosen(self, offered: dict[str, int]) -> list[int]:
        target = self.cleaned_data["target"]
        if target == "all":
            return list(offered.values())
        chosen = dict.fromkeys(self.cleaned_data["also"] or [] if target == "ticked" else [target])
        # A tick on the attacker's own side is out of sight, and was meant for another blow.
        sought = [
            each for each in chosen if target != "ticked" or each[:1] == next(iter(offered), " ")[0]
        ]
        if not all(each in offered for each in sought):
            raise Refusal("That target is out of the fight, or not for this weapon. Choose again.")
        return [offered[each] for each in sought]


class _StatLineField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": 2, "placeholder": _EXAMPLE})
        super().__init__(max_length=12_000, required=False, widget=widget, **kwargs)


def _read(line: str, name: str, campaign: Campaign) -> Creature:
    """What was doubtful goes into its notes, which the GM sees on its card."""
    with refusal_as_invalid():
        found, left_out = read_chapter(stat_line.with_usual_saves(line, campaign.save_names), name)
    if len(found) > 1:
        raise forms.ValidationError(f"That is {len(found)} creatures. Add one kind at a time.")
    if not found:
        raise forms.ValidationError(f"No stats were found in “{excerpt(line)}”. Try: {_EXAMPLE}.")
    if left_out:
        raise forms.ValidationError(left_out[0])
    creature, warnings = found[0].creature, found[0].warnings
    notes = "\n".join(filter(None, (*warnings, creature.notes)))
    return replace(creature, notes=excerpt(notes, stat_line.MAX_NOTES))


class ArrivalForm(Form):
    name = forms.CharField(
        label="Creature",
        max_length=100,
        required=False,
        widget=forms.TextInput({"list": "bestiary", "autocomplete": "off"}),
        help_text="One from the bestiary, or a new name.",
    )
    number = forms.CharField(
        label="How many", max_length=60, initial="1", help_text="Such as 3, or 2d4."
    )
    line = _StatLineField(
        label="Stat line", help_text="For one that is not in the bestiary. Only GMs see it."
    )
    revealed = forms.BooleanField(label="Players see them", required=False)

    def __init__(self, data: Any, user: User, campaign: Campaign) -> None:
        super().__init__(data)
        self.bestiary, self.campaign = Bestiary(user.pk), campaign
        if (every := stops(campaign))[1:]:
            choices = [(each.group_tag or "", each.place.who) for each in every]
            self.fields["group_id"] = IdField(
                label="They come upon", choices=choices, required=False
            )
            if (card := fights.encounter(campaign)) and card.bands:
                self.initial["group_id"] = card.bands[-1].group_id

    def known(self) -> list[str]:
        return sorted(each.name for each in self.bestiary.by_name.values())

    def clean_number(self) -> dice.Dice:
        with refusal_as_invalid():
            return dice.parse(self.cleaned_data["number"])

    def clean(self) -> None:
        if self.errors:
            return
        name, line = self.cleaned_data["name"], self.cleaned_data["line"]
        if not (name or line):
            raise forms.ValidationError("Name a creature, or type its stat line.")
        if line:
            self.cleaned_data["creature"] = _read(line, name or "Creature", self.campaign)
        else:
            known = self.bestiary.find(name)
            self.cleaned_data["creature"] = known.value() if known else None

    def arguments(self) -> dict[str, Any]:
        return {
            name: self.cleaned_data.get(name)
            for name in ("name", "creature", "number", "revealed", "group_id")
        }


class BandForm(EditForm, forms.ModelForm[Band]):
    line = _StatLineField(label="Stat line", help_text="Only GMs see it. Harm already done stays.")
    field_order = ["name", "line"]

    class Meta:
        model = Band
        fields = ["name", "reaction", "notes"]
        widgets = {"reaction": forms.TextInput, "notes": lines(2)}

    def __init__(self, data: Any, band: Band, campaign: Campaign) -> None:
        self.campaign = campaign
        line = stat_line.write(band.as_value(), campaign.save_names) if band.has_stats else ""
        super().__init__(data, instance=band, initial={"line": line})
        if not band.has_stats:
            self.order_fields(["line"])

    def clean_line(self) -> Creature | None:
        line = self.cleaned_data["line"]
        if not line and self.instance.has_stats:
            raise forms.ValidationError("They need a stat line. To be rid of them, remove them.")
        return _read(line, self.instance.name, self.campaign) if line else None

    def arguments(self) -> dict[str, Any]:
        changes = super().arguments()
        stats = changes.pop("line", None)
        if stats and stats.notes:
            # What the line says beyond its numbers is not lost.
            changes["notes"] = "\n".join(filter(None, (self.cleaned_data["notes"], stats.notes)))
        return changes | {"stats": stats}


class FoeForm(EditForm, forms.ModelForm[Foe]):
    class Meta:
        model = Foe
        fields = ["name", "status", "guard", "guard_max", "armor", "save1", "save1_max"]

    def __init__(self, data: Any, foe: Foe, campaign: Campaign) -> None:
        super().__init__(data, instance=foe)
        name = campaign.save_names[0]
        self.fields["save1"].label, self.fields["save1_max"].label = name, f"Full {name}"


class EndForm(Form):
    ending = forms.ChoiceField(
        label="How it ended", choices=Encounter.Ending.choices, widget=forms.RadioSelect
    )
    loot = forms.CharField(
        label="Loot, which lands on the ground",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 3, "placeholder": "Silver bell (40 gp)\nSpear (d8)\n3d6 gp"}
        ),
        help_text="A line an item. Dice are rolled, and coins go to the purse. Players see it.",
    )

    def __init__(self, data: Any, card: fights.EncounterView) -> None:
        """In a split party, those that players see come first."""
        by_group = defaultdict(list)
        for band in sorted(card.bands, key=lambda each: not each.revealed):
            by_group[band.group_id].append(band)
        first, *others = by_group.values() or [[]]
        super().__init__(data, initial={"ending": _likely_ending(first, card.round)})
        if others:
            choices = [
                (bands[0].id, f"{bands[0].facing}, against {listed(e.name for e in bands)}")
                for bands in by_group.values()
            ]
            self.fields["beside"] = IdField(label="Whose encounter", choices=choices)
            self.initial["beside"] = first[0].id
            self.order_fields(["beside"])


def _likely_ending(bands: list[fights.BandView], rounds: int) -> str:
    statuses = {foe.status for band in bands for foe in band.foes}
    if Foe.Status.UP in statuses:
        return Encounter.Ending.EVADED if rounds else Encounter.Ending.PARLEYED
    return Encounter.Ending.FLED if Foe.Status.FLED in statuses else Encounter.Ending.DEFEATED
