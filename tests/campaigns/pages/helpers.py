from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Page
from tests.campaigns.helpers import submitted
from tests.pictures import image


def write(table, name, text="", **more):
    table.do("add-page", name=name, text=text, **more)
    return Page.objects.latest("id")


def editor(table, page):
    return table.get("edit-page", page).context["form"]


def edit(table, page, **changes):
    table.do("edit-page", page, **submitted(editor(table, page), **changes))
    page.refresh_from_db()


def upload(table, data=None):
    """What the editor is told."""
    file = SimpleUploadedFile("the-lich.png", data or image())
    return table.post("upload-picture", picture=file).json()
