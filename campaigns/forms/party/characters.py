from typing import Any

from django import forms
from django.db.models import Q

from campaigns.forms.base import ActionForm, EditForm, Form, IdField, lines
from campaigns.models import Campaign, Character, wares
from campaigns.models.characters import MAX_RATING, MAX_SCORE, SAVES
from rules.engine.party import MAX_VALUE, Role

MAXIMUMS = tuple(f"{save}_max" for save in SAVES)
GEAR_FIELDS = ("guard", "guard_dice", *SAVES, *MAXIMUMS, "slots", "coins")
_SEEN = "Everyone sees it."


class _SheetForm(ActionForm, forms.ModelForm[Character]):
    """Has the fields that the campaign has a use for."""

    def __init__(self, data: Any, campaign: Campaign, instance: Character | None = None) -> None:
        super().__init__(data, instance=instance)
        self.fields["name"].help_text = _SEEN
        for save, name in zip(SAVES, campaign.save_names, strict=True):
            for field, label in ((save, name), (f"{save}_max", f"Maximum {name}")):
                if field in self.fields:
                    self.fields[field].label = label
        if not campaign.has_gear:
            self.leave_out(*GEAR_FIELDS, "kit")
        for n, name in enumerate(campaign.action_names if campaign.has_crew else []):
            self.initial[f"rating{n}"] = self.instance.ratings[n]
            self.fields[f"rating{n}"] = forms.IntegerField(
                label=name, min_value=0, max_value=MAX_RATING
            )

    def arguments(self) -> dict[str, Any]:
        given = dict(super().arguments())
        had = self.instance.ratings
        ratings = [given.pop(f"rating{n}", rating) for n, rating in enumerate(had)]
        return given | ({"ratings": ratings} if ratings != had else {})

    def ratings(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("rating")]

    def others(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("rating")]


class NewCharacterForm(_SheetForm):
    kit = forms.BooleanField(label="Give them the starting kit", required=False, initial=True)

    class Meta:
        model = Character
        fields = ["name", "guard", "guard_dice", "slots", *SAVES]

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, campaign)
        if not wares.kit(wares.catalogue(campaign)):
            self.leave_out("kit")

    def arguments(self) -> dict[str, Any]:
        given = super().arguments()
        return given | {f"{save}_max": given[save] for save in SAVES if save in given}


class _FollowerFields(forms.ModelForm[Character]):
    def offer_players(self, campaign: Campaign) -> None:
        heroes = Character.objects.filter(campaign=campaign, archived=False, role=Role.HERO)
        playing = heroes.filter(
            Q(status__in=("present", "away")) | Q(pk=self.instance.run_by_id or 0)
        )
        self.fields["run_by"] = forms.ModelChoiceField(
            playing, label="Run by the player of", required=False, empty_label="Nobody: the GM"
        )


class CharacterForm(_SheetForm, _FollowerFields, EditForm):
    class Meta:
        model = Character
        fields = [
            "name",
            "status",
            "wage",
            "run_by",
            "guard",
            "guard_dice",
            "slots",
            *SAVES,
            *MAXIMUMS,
            "coins",
        ]

    def __init__(self, data: Any, campaign: Campaign, instance: Character | None = None) -> None:
        super().__init__(data, campaign, instance)
        self.offer_players(campaign)
        if self.instance.role == Role.HERO:
            self.leave_out("wage", "run_by")
        elif self.instance.role == Role.BEAST:
            self.keep(
                *(
                    name
                    for name in ("name", "status", "wage", "run_by", "slots")
                    if name in self.fields
                )
            )


class FollowerForm(ActionForm, _FollowerFields):
    role = forms.ChoiceField(
        label="Kind",
        choices=list(Character.ROLES.items())[1:],
        initial=Role.HIRELING.value,
        widget=forms.RadioSelect,
        help_text="A beast or cart has only slots: the pool never picks it, and it eats no ration.",
    )

    class Meta:
        model = Character
        fields = ["name", "role", "slots", "wage", "guard", "run_by"]
        help_texts = {"name": _SEEN}

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(
            data, initial={"role": Role.HIRELING.value, "slots": 6, "wage": 1, "guard": 3}
        )
        self.offer_players(campaign)

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return given | {"wage": 0} if given["role"] == Role.BEAST else given


class DeathForm(Form):
    heir = IdField(required=False)

    def __init__(self, data: Any, heirs: list[int]) -> None:
        super().__init__(data)
        self.set_choices("heir", [(pk, pk) for pk in heirs])


class NotesForm(EditForm, forms.ModelForm[Character]):
    class Meta:
        model = Character
        fields = ["notes"]
        widgets = {"notes": lines(5)}


class GMNotesForm(EditForm, forms.ModelForm[Character]):
    class Meta:
        model = Character
        fields = ["gm_notes"]
        widgets = {"gm_notes": lines(3)}


class SetNumberForm(Form):
    field = forms.ChoiceField(choices=[(name, name) for name in ("guard", "coins", *SAVES)])
    value = forms.IntegerField(min_value=0, max_value=MAX_VALUE)


class AdjustForm(Form):
    field = SetNumberForm.base_fields["field"]
    by = forms.IntegerField(label="Amount", min_value=-MAX_VALUE, max_value=MAX_VALUE)
    spend = forms.BooleanField(required=False)

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {"field": given["field"], "by": -abs(given["by"]) if given["spend"] else given["by"]}


class DamageForm(Form):
    amount = forms.IntegerField(label="Damage", min_value=1, max_value=MAX_SCORE)
    save = forms.ChoiceField(choices=[(save, save) for save in SAVES])


class AddConditionsForm(Form):
    conditions = forms.CharField(label="Condition", max_length=500)


class ClearConditionForm(Form):
    condition = forms.CharField(max_length=500)
