from django.urls import path

from campaigns import access
from campaigns.views import as_shown, streams, world
from campaigns.views.player import crew, fights, joining, notes, pages, successors
from campaigns.views.sheet import urls as sheet

ROUTES: list[tuple[str, access.CampaignView, str]] = [
    ("", pages.home, "home"),
    ("party/", pages.party, "party"),
    ("stream/", streams.stream, "stream"),
    ("manifest.json", pages.manifest, "manifest"),
    ("seat/", joining.change_seat, "seat"),
    ("sheet/", pages.my_sheet, "sheet"),
    ("breather/", pages.plan_breather, "plan"),
    ("characters/<int:character_id>/", pages.character, "character"),
    *crew.ROUTES,
    ("attack/", fights.attack, "attack"),
    ("search/", pages.find, "search"),
    ("successor/", successors.succeed, "roll-successor"),
    ("successor/<int:character_id>/", successors.succeed, "take-over"),
    ("rules/", pages.rules, "rules"),
    ("journal/", pages.journal, "journal"),
    *notes.ROUTES,
    *world.ROUTES,
    *sheet.ROUTES,
]

app_name = "player"
urlpatterns = [
    path(route, access.player(as_shown.checked(view)), name=name) for route, view, name in ROUTES
]
