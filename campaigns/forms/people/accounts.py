from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.models import User

from campaigns.actions.people import accounts
from campaigns.forms.base import ActionForm, Form


class SignInForm(ActionForm, AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match, or the account is closed."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs |= {"autocorrect": "off", "spellcheck": "false"}

    def clean_username(self) -> str:
        """One spelling for a name, so that the failures that lead to a lock count together."""
        typed: str = self.cleaned_data["username"]
        return user.username if (user := accounts.named(typed)) else typed.casefold()


class AdminSignInForm(SignInForm, AdminAuthenticationForm):
    error_messages = SignInForm.error_messages | {
        "invalid_login": "That is not the username and password of an admin."
    }


class NewAccountForm(ActionForm, forms.ModelForm[User]):
    password = forms.CharField(
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
        help_text="Eight characters or more.",
    )

    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}
        help_texts = {"username": "Letters, digits and @ . + - _"}

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if accounts.named(username):
            raise forms.ValidationError("That username is taken.")
        return username

    def account(self) -> User:
        """Not yet saved."""
        self.instance.set_password(self.cleaned_data["password"])
        return self.instance


class CoGMForm(Form):
    user = UsernameField(label="Their username", max_length=150)

    def clean_user(self) -> Any:
        name = self.cleaned_data["user"]
        if (user := accounts.named(name)) and user.is_active:
            return user
        raise forms.ValidationError(f"Nobody here is called {name}. The admin can invite them.")
