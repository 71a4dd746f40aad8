from typing import Any

from django.contrib import admin
from django.db import models
from django.forms import Textarea
from django.http import HttpRequest

from rules.engine.crew.action_roll import Result
from rules.forms.operations import OperationForm, effect_fields
from rules.models import EntropyLevel, Operation, Upkeep


@admin.register(Operation)
class OperationAdmin(admin.ModelAdmin[Operation]):
    """The list is the Friction Events table itself, with every cell editable."""

    form = OperationForm
    fields = ["name", *(row for each in Result for row in (each.value, (*effect_fields(each),)))]
    list_editable = [result.value for result in Result]
    list_display = ["name", *list_editable]
    formfield_overrides = {models.TextField: {"widget": Textarea({"rows": 4, "class": "cell"})}}

    def save_model(self, request: HttpRequest, obj: Operation, form: Any, change: bool) -> None:
        changed = set(form.changed_data)
        for result in Result:
            if change and result in changed and changed.isdisjoint(effect_fields(result)):
                obj.follow_rewording(result, form.initial[result])
        super().save_model(request, obj, form, change)

    class Media:
        css = {"all": ["css/admin.css"]}


@admin.register(EntropyLevel)
class EntropyLevelAdmin(admin.ModelAdmin[EntropyLevel]):
    list_display = ["level", "text"]


admin.site.register(Upkeep)
