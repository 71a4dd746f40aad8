from django.contrib import admin

from campaigns.admin.base import ReadOnlyAdmin
from campaigns.models import Entry, Event, PoolRoll


class EventInline(admin.TabularInline[Event, Entry]):
    model = Event
    fields = ["kind", "code", "text", "detail", "aside", "public", "revealed"]


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin[Entry]):
    list_display = ["label", "kind", "campaign", "author", "at", "standing"]
    list_filter = ["kind", "standing", "campaign"]
    search_fields = ["label", "author"]
    inlines = [EventInline]


@admin.register(PoolRoll)
class PoolRollAdmin(ReadOnlyAdmin[PoolRoll]):
    list_display = ["turn", "expedition", "played_by", "faces", "pool_after"]
    list_filter = ["entry__standing", "expedition__campaign"]

    @admin.display(description="procedure")
    def played_by(self, roll: PoolRoll) -> str:
        return roll.procedure.label
