from django.contrib import admin

from rules.models import Gear


@admin.register(Gear)
class GearAdmin(admin.ModelAdmin[Gear]):
    list_display = [
        "name",
        "kind",
        "size",
        "max_uses",
        "capacity",
        "damage",
        "armor",
        "price",
        "in_kit",
    ]
    list_editable = ["price", "in_kit"]
    list_filter = ["kind", "in_kit"]
    search_fields = ["name"]
