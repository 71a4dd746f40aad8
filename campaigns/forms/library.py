import unicodedata
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.paginator import Page
from django.db.models import QuerySet

from campaigns.actions.library.editing import ROLES
from campaigns.forms.base import ActionForm, EditForm, Form, lines
from campaigns.models import Campaign
from rules.forms import rows
from rules.forms.merging import MergingForm
from rules.forms.previews import DraftsForm
from rules.importers.tables.coverage import uncovered
from rules.importers.tables.draft import MAX_NAME
from rules.models import Creature, Environment, GrindOrder, Owned, Row, Table
from rules.storage import Kept

MOST_BLANK_ROWS = 20
_SPARE_ROWS = 2
_MOST_ROW_FORMS = rows.ROWS_A_PAGE + MOST_BLANK_ROWS + _SPARE_ROWS
_SAVES = ("first_save", "second_save", "third_save")


class SearchForm(Form):
    q = forms.CharField(required=False, max_length=MAX_NAME)

    def narrow(self, tables: QuerySet[Table]) -> QuerySet[Table]:
        return tables.filter(pk__in=[table.pk for table in self.best_first(tables)])

    def best_first(self, things: QuerySet[Kept]) -> list[Kept]:
        """Those with all of its words in their names, whatever the case and the accents."""
        if not self.is_valid():
            return []
        sought = _plain(self.cleaned_data["q"])
        names = {each: _plain(each.name) for each in things}
        return sorted(
            (each for each, name in names.items() if all(word in name for word in sought.split())),
            key=lambda each: (
                names[each] != sought,
                not names[each].startswith(sought),
                not each.owner_id,
                names[each],
            ),
        )


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


class TableForm(MergingForm, ActionForm, forms.ModelForm[Table]):
    class Meta:
        model = Table
        fields = ["name", "dice"]


class CreatureForm(MergingForm, ActionForm, forms.ModelForm[Creature]):
    class Meta:
        model = Creature
        fields = ["name", "guard", "armor", *_SAVES, "attacks", "notes"]
        widgets = {"notes": lines(3)}

    def __init__(self, data: Any, campaign: Campaign, instance: Creature | None = None) -> None:
        super().__init__(data, instance=instance)
        for field, name in zip(_SAVES, campaign.save_names, strict=True):
            self.fields[field].label = name


class PinForm(Form):
    """With no environment, the pin is for the whole campaign."""

    environment = forms.ModelChoiceField(Environment.objects.none(), required=False)

    def __init__(self, data: Any, user: User, here: Environment | None) -> None:
        super().__init__(data)
        offered = Environment.objects.open_to(user) | Environment.objects.filter(
            pk=here.pk if here else 0
        )
        self.fields["environment"].queryset = offered  # type: ignore[attr-defined]


class HolderForm(Form):
    character_id = forms.IntegerField(label="Character", required=False, min_value=1)


def row_forms(data: Any, table: Table, page: Page[Row], *, signs: bool) -> rows.RowFormSet:
    """A page of rows, then a blank one for each total that has none, and two to spare."""
    blanks = [{"low": total} for total in uncovered(table.value())[:MOST_BLANK_ROWS]]
    formset = forms.inlineformset_factory(
        Table,
        Row,
        form=rows.RowForm,
        formset=rows.RowFormSet,
        fields=[name for name in rows.RowForm.Meta.fields if signs or name != "sign"],
        widgets={"text": lines(2), "sign": lines(2), "note": lines(2)},
        extra=len(blanks) + _SPARE_ROWS,
        can_delete_extra=False,
        max_num=_MOST_ROW_FORMS,
        absolute_max=_MOST_ROW_FORMS,
    )
    if not signs:
        del formset.form.base_fields["met"]
    shown = rows.only(page) if data is None else Row.objects.prefetch_related("creatures")
    return formset(data, instance=table, queryset=shown, initial=blanks)  # type: ignore[return-value]


class GrindOrderForm(MergingForm, ActionForm, forms.ModelForm[GrindOrder]):
    class Meta:
        model = GrindOrder
        fields = ["name", "conditions"]
        widgets = {"conditions": lines(6)}
        help_texts = {"conditions": "One a line. Players see each when someone gains it."}


class EnvironmentForm(EditForm, forms.ModelForm[Environment]):
    class Meta:
        model = Environment
        fields = ["name", *ROLES, "grind_order", "usual_step", "light"]
        help_texts = {"name": "The players see this."}

    def __init__(self, data: Any, user: User, instance: Environment | None = None) -> None:
        super().__init__(data, instance=instance)
        if not self.instance.pk:
            self.initial["light"] = self.instance.light = ""
        for role in ROLES:
            self._offer(role, Table.objects.open_to(user))
        self._offer("grind_order", GrindOrder.objects.open_to(user))

    def _offer(self, name: str, options: QuerySet[Owned]) -> None:
        self.fields[name].queryset = options  # type: ignore[attr-defined]
        own = [(each.pk, each.name) for each in options if each.owner_id]
        shared = [(each.pk, each.name) for each in options if not each.owner_id]
        groups = [group for group in (("Yours", own), ("Shared library", shared)) if group[1]]
        self.set_choices(name, [("", "None"), *groups])


class UseForm(Form):
    """What a table is to become: a part of where the party is, or of a new environment."""

    use = forms.ChoiceField(
        choices=[(f"{where} {role}",) * 2 for where in ("here", "new") for role in ROLES],
        required=False,
    )
    # The environment that the buttons named.
    place = forms.IntegerField(required=False)
    new_name = forms.CharField(label="Name", max_length=MAX_NAME, required=False)

    def clean(self) -> None:
        # Enter in that field presses the form's first button.
        if self.cleaned_data.get("new_name") and not self.cleaned_data.get("use", "").startswith(
            "new"
        ):
            raise forms.ValidationError(
                "You named a new environment. Press one of the buttons under its name, or clear it."
            )

    def arguments(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        given["where"], _, given["role"] = given.pop("use").partition(" ")
        return given


class ImportForm(DraftsForm):
    def clean(self) -> None:
        super().clean()
        if self.data.get("use") and len(self.picked()) > 1:
            raise forms.ValidationError("Tick just one table to put into play, or only save them.")
