from django.contrib import admin

from campaigns.admin.base import ReadOnlyAdmin
from campaigns.models import Pin


@admin.register(Pin)
class PinAdmin(ReadOnlyAdmin[Pin]):
    list_display = ["__str__", "campaign", "everywhere", "environment", "archived"]
    list_filter = ["archived", "campaign"]
    list_select_related = ["campaign", "table", "environment"]
