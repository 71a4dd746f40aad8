from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from rules import storage
from rules.admin.tables import LibraryAdmin
from rules.engine.words import count
from rules.forms.bestiary import ChapterForm, chapter_source
from rules.models import Creature


@admin.register(Creature)
class CreatureAdmin(LibraryAdmin[Creature]):
    list_display = ["name", "guard", "armor", "first_save", "second_save", "third_save", "attacks"]
    search_fields = ["name", "attacks", "notes"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.import_view)
        return [path("import/", view, name="rules_creature_import"), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        paste = chapter_source(request.POST if request.method == "POST" else None, request.FILES)
        form = ChapterForm(paste.choices, paste.found, None) if paste.is_valid() else None
        if form and form.is_valid():
            with storage.opened(None) as library:
                saved = library.import_creatures(form.picked())
                for creature in saved:
                    self.log_addition(request, creature, "Imported.")
            self.message_user(request, f"Imported {count(len(saved), 'creature')}.")
            return redirect("admin:rules_creature_changelist")
        context = self.admin_site.each_context(request)
        context |= {"title": "Import creatures", "opts": self.opts, "paste": paste, "form": form}
        return render(request, "admin/rules/creature/import.html", context)
