from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse

from campaigns import journal
from campaigns.forms.base import EditForm
from campaigns.models import State
from rules.engine.errors import Refusal

Row = TypeVar("Row", bound=Model)


def author(request: HttpRequest, *, is_gm: bool = True) -> journal.Author:
    return journal.Author(f"{request.user.get_username()} (admin)", is_gm)


class ReadOnlyAdmin(admin.ModelAdmin[Row]):
    actions = None
    # What the list shows of game state, besides its name and its campaign.
    columns: list[str] = []
    show_full_result_count = False

    def get_list_display(self, request: HttpRequest) -> Any:
        if issubclass(self.model, State):
            return ["__str__", "campaign", *self.columns, "archived"]
        return self.list_display

    def get_list_filter(self, request: HttpRequest) -> Any:
        return [
            *self.list_filter,
            *(["archived", "campaign"] if issubclass(self.model, State) else []),
        ]

    def get_search_fields(self, request: HttpRequest) -> Any:
        if issubclass(self.model, State):
            name = ["name"] if hasattr(self.model, "name") else []
            return [*name, *self.search_fields, "campaign__name"]
        return self.search_fields

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False


class JournaledForm(EditForm, forms.ModelForm[Any]):
    refusal: Refusal | None = None

    def clean(self) -> None:
        super().clean()
        if self.refusal:
            raise forms.ValidationError(str(self.refusal))


class JournaledAdmin(ReadOnlyAdmin[Row]):
    """Hands the fields that were changed to an action, as the GM's own forms do."""

    form = JournaledForm
    editable: list[str]

    def edit(self, game: journal.Game, pk: int, changes: dict[str, Any]) -> None:
        raise NotImplementedError

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        allowed = admin.ModelAdmin.has_change_permission(self, request, obj)
        return allowed and not getattr(obj, "archived", False)

    def get_fields(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        return [*self.editable, *self.get_readonly_fields(request, obj)]

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        others = (each.name for each in self.opts.fields if each.name not in ("id", *self.editable))
        return [*(self.readonly_fields or others)]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        with journal.write(getattr(obj, "campaign", obj), author(request)) as game:
            self.edit(game, obj.pk, form.arguments())

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().change_view(request, *args, **kwargs)
        except Refusal as refusal:
            # The rules are checked as the edit is saved. Go round again, to show why not.
            request.refusal = refusal  # type: ignore[attr-defined]
            return super().change_view(request, *args, **kwargs)

    def get_form(
        self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.refusal = getattr(request, "refusal", None)
        return form
