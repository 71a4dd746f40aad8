import re
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.db.models import Q

from campaigns.forms.base import ActionForm, EditForm, Form, lines
from campaigns.models import Campaign, played_tables
from campaigns.models.campaign import MAX_TERM
from rules.models import CrewRuleset, Ruleset, Table


class NamesField(forms.CharField):
    """A fixed number of short names."""

    def __init__(self, count: int, **kwargs: Any) -> None:
        super().__init__(help_text=f"{count} names, with commas between.", **kwargs)
        self.count = count

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        text = super().to_python(value) or ""
        names = re.split(r"[,;/\n]", text) if re.search(r"[,;/\n]", text) else text.split()
        return [name.strip() for name in names if name.strip()]

    def validate(self, value: Any) -> None:
        if len(value) != self.count:
            raise forms.ValidationError(f"Give {self.count} names, not {len(value)}.")
        if max(map(len, value)) > MAX_TERM or not "".join(value).isprintable():
            raise forms.ValidationError(f"A name is up to {MAX_TERM} ordinary characters.")


class NewCampaignForm(ActionForm, forms.ModelForm[Campaign]):
    ruleset = forms.ModelChoiceField(
        Ruleset.objects.all(),
        label="Expedition rules",
        required=False,
        empty_label="No expedition",
        initial=Ruleset.objects.first,
        help_text="In the second draft load matters, and any match resets the pool. "
        "In the first, conditions pile up, and only an encounter resets it. "
        "The rest are other games’ checks, in the pool’s place.",
    )
    crew_ruleset = forms.ModelChoiceField(
        CrewRuleset.objects.all(),
        label="Crew rules",
        required=False,
        empty_label="No crew",
        help_text="Scores and Downtime, with Friction that hardens into Entropy.",
    )

    class Meta:
        model = Campaign
        fields = ["name", "ruleset", "crew_ruleset", "types_dice"]


class SettingsForm(EditForm, NewCampaignForm):
    save_names = NamesField(3, label="Saves")
    action_names = NamesField(12, label="Actions", widget=lines(2))

    TIME = ("round_seconds", "turn_minutes", "watch_hours", "dusk", "dawn")

    class Meta:
        model = Campaign
        fields = [
            *NewCampaignForm.Meta.fields,
            "tracks_gear",
            "save_names",
            "action_names",
            "round_seconds",
            "turn_minutes",
            "watch_hours",
            "dusk",
            "dawn",
            "sheets_locked",
            "players_attack",
            "free_seating",
            "odds_hidden",
        ]

    def __init__(self, *args: Any, instance: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, instance=instance, **kwargs)
        self.leave_out(
            *(("tracks_gear",) if instance.has_expedition else (*self.TIME, "players_attack"))
        )
        if own := instance.rules.pool:
            self.fields[
                "ruleset"
            ].help_text = f"The campaign plays by {own.name}: see the Rules tab."
        if not instance.has_gear:
            self.leave_out("save_names")
        if not instance.has_crew:
            self.leave_out("action_names")


class DeleteCampaignForm(Form):
    name = forms.CharField(label="Type the campaign’s name to confirm")

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.expected = campaign.name

    def clean_name(self) -> None:
        if self.cleaned_data["name"].casefold() != self.expected.casefold():
            raise forms.ValidationError(f"That is not “{self.expected}”.")


class PlayedTablesForm(EditForm, forms.ModelForm[Campaign]):
    class Meta:
        model = Campaign
        fields = list(played_tables.STOCK)

    def __init__(self, data: Any, campaign: Campaign, user: User) -> None:
        super().__init__(data, instance=campaign)
        for name in self.Meta.fields:
            field = cast("forms.ModelChoiceField[Table]", self.fields[name])
            # Another GM's table stays on offer while it is the one in use.
            field.queryset = Table.objects.filter(Q(owner=user) | Q(pk=self.initial[name] or 0))
            field.empty_label = "The stock table"
        if self.is_bound:
            self.keep(*(name for name in self.fields if name in self.data))
