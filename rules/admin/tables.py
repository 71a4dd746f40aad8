from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Count, ForeignKey, QuerySet
from django.http import HttpRequest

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


@admin.register(Environment)
class EnvironmentAdmin(LibraryAdmin[Environment]):
    list_display = ["name", "events", "encounters", "grind_order"]
    list_select_related = ["events", "encounters", "grind_order"]


@admin.register(GrindOrder)
class GrindOrderAdmin(LibraryAdmin[GrindOrder]):
    list_display = ["name", "in_order"]

    def in_order(self, order: GrindOrder) -> str:
        return ", ".join(order.value())
