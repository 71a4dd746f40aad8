from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Q

from campaigns.actions.people import account_closing
from campaigns.forms.base import Form
from campaigns.models import Campaign
from rules.engine.words import listed

_DELETE = "delete"


class _HeirField(forms.ChoiceField):
    """Gives a GM, or None for deleting. Neither is chosen for anyone."""

    def __init__(self, label: str, heirs: Iterable[User], help_text: str) -> None:
        self.heirs = {str(each.pk): each for each in heirs}
        giving = [(pk, f"Give it to {heir}") for pk, heir in self.heirs.items()]
        choices = [("", "Choose…"), *giving, (_DELETE, "Delete it for good")]
        errors = {"required": "Choose what becomes of this."}
        super().__init__(label=label, choices=choices, help_text=help_text, error_messages=errors)

    def clean(self, value: Any) -> User | None:
        return self.heirs.get(super().clean(value))


class DeleteAccountForm(Form):
    """An admin can give things to any GM. Anyone else, only to the GMs whom they play with."""

    def __init__(self, data: Any, account: User, by: User) -> None:
        super().__init__(data)
        self.account, self.own, self.by_admin = account, account == by, by.is_staff
        self.others = (
            User.objects.filter(is_active=True).exclude(pk=account.pk).order_by("username")
        )
        self.owned = Campaign.objects.filter(owner=account).order_by("name", "pk")
        for campaign in self.owned:
            self.fields[f"campaign-{campaign.pk}"] = self._campaign_field(campaign)
        if any(rows.exists() for rows in account_closing.library(account)):
            self.fields["library"] = self._library_field()
        self.fields["confirm"] = self._confirm_field()

    def _campaign_field(self, campaign: Campaign) -> _HeirField:
        co_gms = self.others.filter(campaigns=campaign)
        facts = [
            "Archived." if campaign.archived else "",
            f"Also run by {listed([str(each) for each in co_gms])}." if co_gms else "No co-GM.",
            f"Last changed on {campaign.changed_at:%-d %B %Y}.",
        ]
        return _HeirField(campaign.name, self.others if self.by_admin else co_gms, " ".join(facts))

    def _library_field(self) -> _HeirField:
        using = account_closing.using_library(self.account)
        known = self.others.filter(Q(campaigns__gms=self.account) | Q(campaigns__in=using))
        names = listed([campaign.name for campaign in using]) if using else "no campaign"
        heirs = self.others if self.by_admin else known.distinct()
        return _HeirField(
            "Library: own tables, environments and the like", heirs, f"Used in {names}."
        )

    def _confirm_field(self) -> forms.CharField:
        if self.own:
            widget = forms.PasswordInput({"autocomplete": "current-password"})
            return forms.CharField(label="Your password, to confirm", strip=False, widget=widget)
        typed = forms.TextInput({"autocapitalize": "none", "autocomplete": "off"})
        return forms.CharField(label=f"Type “{self.account}” to confirm", widget=typed)

    def clean_confirm(self) -> None:
        typed = self.cleaned_data["confirm"]
        if self.own and not self.account.check_password(typed):
            raise forms.ValidationError("That is not your password.")
        if not self.own and typed.casefold() != self.account.username.casefold():
            raise forms.ValidationError(f"That is not “{self.account}”.")

    def arguments(self) -> dict[str, Any]:
        heirs = {each.pk: self.cleaned_data[f"campaign-{each.pk}"] for each in self.owned}
        return {"heirs": heirs, "library_heir": self.cleaned_data.get("library")}
