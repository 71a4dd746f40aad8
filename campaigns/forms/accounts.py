from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.models import User

from campaigns.forms.base import ActionForm, Form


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
        if User.objects.filter(username__iexact=username).exists():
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
        if user := User.objects.filter(username__iexact=name, is_active=True).first():
            return user
        raise forms.ValidationError(f"Nobody here is called {name}. The admin can invite them.")
