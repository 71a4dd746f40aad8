"""Gives version 1.0's events the data that pages and recaps used to read out of their sentences."""

import re
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery, TextField, Value
from django.db.models.functions import Concat, Substr

REVEALS = {"note": "Revealed: ", "crew": "Friction event, "}


def fill_in(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("campaigns", "Event").objects.order_by()
    quiet = events.filter(kind="quiet")
    for text in list(quiet.values_list("text", flat=True).distinct()):
        number = re.match(r"[0-9]{1,3}\b", text)
        quiet.filter(text=text).update(
            code="quiet", values={"turns": int(number[0]) if number else 1}
        )

    for kind, opening in REVEALS.items():
        for event in events.filter(kind=kind, public=True, text__startswith=opening):
            secret = event.text.removeprefix(REVEALS["note"])
            events.filter(pk=event.pk).update(code="revealed", values={"reveals": secret})

    for pk, name in apps.get_model("campaigns", "Character").objects.values_list("pk", "name"):
        whose = f"{name}’s "
        yours = Concat(Value("Your "), Substr("text", len(whose) + 1), output_field=TextField())
        events.filter(character=pk, public=True, text__startswith=whose).update(yours=yours)

    places = apps.get_model("rules", "Environment").objects.filter(pk=OuterRef("environment"))
    rolls = apps.get_model("campaigns", "PoolRoll").objects.filter(environment__isnull=False)
    rolls.update(place=Subquery(places.values("name")[:1]))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_events_as_data")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
