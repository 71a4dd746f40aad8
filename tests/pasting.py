"""What the tests of importing share."""

import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from rules.models import Table

SOUNDS = "d6 Night sounds\n1-2 Distant chanting\n3-5 2d6 rats\n6 Silence"
NOTE = """Some words first.

# Weather
| d2 | Spring | Winter |
|---|---|---|
| 1 | Drizzle | Sleet |
| 2 | Sun | Snow |
"""
HOARD = """| d2 | Hoard |
|---|---|
| 1 | Dust |
| 2 | `dice: 2[[#^gems]]` |

# Gems
- Jade
- Onyx
^gems
"""
MARKUP = "<script>alert(1)</script>"


def upload(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def sealed(preview):
    return re.search(r'name="previewed" value="([^"]+)"', preview.text)[1]


def confirm(table, text, route="import-tables", **choices):
    """Preview the text, and press a button in the preview."""
    return table.post(route, previewed=sealed(table.post(route, text=text)), **choices)


def imported(table, text=SOUNDS, **choices):
    response = confirm(table, text, **choices)
    assert response.status_code == 303, response.text
    return Table.objects.latest("id")


def numbered(rows):
    return "Long\n" + "".join(f"{n}. Result number {n}\n" for n in range(1, rows + 1))


def as_posted(formset):
    """What a browser would send for a formset that nobody has touched."""
    fields = (field for form in (formset.management_form, *formset) for field in form)
    return {field.html_name: field.value() for field in fields if field.value() is not None}


def kettlewright(*items, **fields):
    sheet = {"name": "Odile", "hp": "4", "strength": 9, "strength_max": 11, "dexterity": 14}
    return json.dumps(sheet | {"willpower": 7, "gold": 12, "items": items} | fields)
