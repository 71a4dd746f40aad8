"""In version 1.0 a lit torch was only a timer with its name. This makes those that run lights."""

from typing import Any

from django.db import migrations


def link(apps: Any, schema_editor: Any) -> None:
    items = apps.get_model("campaigns", "Item").objects.filter(burn_minutes__gt=0)
    for timer in apps.get_model("campaigns", "Timer").objects.filter(archived=False):
        for item in items.filter(campaign=timer.campaign_id).order_by("archived"):
            holder = (item.container or item).character
            if timer.name == (f"{holder.name}’s {item.name}" if holder else item.name):
                timer.item, timer.character, timer.is_light = item, holder, True
                timer.save()
                break


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_days_and_town")]
    operations = [migrations.RunPython(link, migrations.RunPython.noop)]
