from typing import Any, TypeVar

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, ForeignKey, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from rules import linking, storage
from rules.engine.words import count
from rules.forms import rows
from rules.forms.previews import DraftsForm
from rules.forms.sources import TableSource
from rules.importers import check
from rules.models import Environment, GrindOrder, Owned, Row, Table

Shared = TypeVar("Shared", bound=Owned)


class LibraryAdmin(admin.ModelAdmin[Shared]):
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Shared]:
        return super().get_queryset(request).filter(owner=None)

    def formfield_for_foreignkey(
        self, db_field: "ForeignKey[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> Any:
        kwargs["queryset"] = db_field.remote_field.model._default_manager.filter(owner=None)
        return super().formfield_for_foreignkey(db_field, request, **kwargs)


class RowInline(admin.TabularInline[Row, Table]):
    model = Row
    form = rows.RowForm
    formset = rows.RowFormSet
    extra = 1


@admin.register(Table)
class TableAdmin(LibraryAdmin[Table]):
    inlines = [RowInline]
    list_display = ["name", "dice", "row_count"]

    class Media:
        css = {"all": ["css/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).annotate(row_count=Count("rows")).order_by("name")

    @admin.display(description="rows", ordering="row_count")
    def row_count(self, table: Any) -> int:
        return int(table.row_count)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Links follow a new name, among the shared tables."""
        super().save_related(request, form, formsets, change)
        if change and "name" in form.changed_data:
            linking.relink(None, form.initial["name"], form.instance.name)

    def get_formset_kwargs(
        self, request: HttpRequest, obj: Table, inline: Any, prefix: str
    ) -> dict[str, Any]:
        kwargs = super().get_formset_kwargs(request, obj, inline, prefix)
        if obj.pk and request.method != "POST":
            kwargs["queryset"] = rows.only(rows.page_of(obj, request.GET.get("page")))
        return kwargs

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if (table := context["original"]) and request.method != "POST":
            context["page"] = rows.page_of(table, request.GET.get("page"))
            context["warnings"] = check(table.dice, table.value().rows)
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.import_view)
        return [path("import/", view, name="rules_table_import"), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        paste = TableSource(request.POST if request.method == "POST" else None, request.FILES, None)
        form = DraftsForm(paste.choices, paste.found, paste) if paste.is_valid() else None
        if form and form.is_valid():
            with storage.opened(None) as library:
                saved = [library.import_table(table) for table in form.to_save()]
                for table in saved:
                    self.log_addition(request, table, "Imported.")
            self.message_user(request, f"Imported {count(len(saved), 'table')}.")
            return redirect("admin:rules_table_changelist")
        context = self.admin_site.each_context(request)
        context |= {"title": "Import tables", "opts": self.opts, "paste": paste, "form": form}
        return render(request, "admin/rules/table/import.html", context)


@admin.register(Environment)
class EnvironmentAdmin(LibraryAdmin[Environment]):
    list_display = ["name", "events", "encounters", "grind_order"]
    list_select_related = ["events", "encounters", "grind_order"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"light": "", **super().get_changeform_initial_data(request)}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Spoors that no longer wait go with it, though nobody may delete one by itself."""
        going, counts, _, protected = super().get_deleted_objects(objs, request)
        return going, counts, set(), protected


@admin.register(GrindOrder)
class GrindOrderAdmin(LibraryAdmin[GrindOrder]):
    list_display = ["name", "in_order"]

    def in_order(self, order: GrindOrder) -> str:
        return ", ".join(order.value())
