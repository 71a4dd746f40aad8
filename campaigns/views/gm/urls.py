from django.urls import path

from campaigns import access
from campaigns.views import streams
from campaigns.views.gm import (
    checks,
    expedition,
    exports,
    fights,
    gms,
    history,
    invite,
    layout,
    odds,
    party,
    people,
    rolls,
    sessions,
    settings,
    sheet_import,
    town,
    turns,
)
from campaigns.views.gm.crew import urls as crew
from campaigns.views.gm.library import urls as library
from campaigns.views.sheet import gear
from campaigns.views.sheet import urls as sheet

ROUTES: list[tuple[str, access.CampaignView, str]] = [
    ("", layout.home, "home"),
    ("stream/", streams.stream, "stream"),
    # The expedition
    ("expedition/", expedition.show, "expedition"),
    ("expedition/begin/", expedition.begin, "begin"),
    ("expedition/end/", expedition.end, "end"),
    ("expedition/travel/", expedition.travel, "travel"),
    ("expedition/peril/", expedition.set_peril, "peril"),
    *checks.ROUTES,
    ("expedition/turn/", turns.next_turn, "turn"),
    ("expedition/turns/", turns.pass_turns, "turns"),
    ("expedition/breather/", turns.breather, "breather"),
    ("expedition/camp/", turns.camp, "camp"),
    ("events/<int:event_id>/hunger/", expedition.starve, "starve"),
    ("time/", expedition.set_time, "time"),
    ("expedition/rest/", turns.rest, "rest"),
    ("expedition/roll/", turns.roll_now, "roll"),
    ("spoors/<int:spoor_id>/clear/", expedition.clear_spoor, "clear-spoor"),
    ("timers/new/", expedition.start_timer, "start-timer"),
    ("timers/<int:timer_id>/stop/", expedition.stop_timer, "stop-timer"),
    ("events/<int:event_id>/change/", turns.change, "change"),
    *fights.ROUTES,
    *rolls.ROUTES,
    *people.ROUTES,
    *town.ROUTES,
    *sessions.ROUTES,
    # The party
    ("party/", party.roster, "party"),
    ("characters/new/", party.add, "add-character"),
    ("characters/import/", sheet_import.character, "import-character"),
    ("characters/<int:character_id>/", party.character, "character"),
    ("characters/<int:character_id>/gm-notes/", party.save_gm_notes, "gm-notes"),
    ("characters/<int:character_id>/remove/", party.remove, "remove-character"),
    ("items/<int:item_id>/mishap/", party.log_mishap, "mishap"),
    ("items/<int:item_id>/repair/", party.repair, "repair"),
    ("stash/gear/", gear.pick, "stash-gear"),
    ("stash/gear/new/", gear.make, "stash-item"),
    ("stash/gear/list/", gear.add_list, "stash-list"),
    *sheet.ROUTES,
    *library.ROUTES,
    *crew.ROUTES,
    # The journal and the odds
    ("journal/", history.entries, "journal"),
    ("journal/rolls/", history.rolls, "rolls"),
    ("journal/note/", history.write_note, "note"),
    ("journal/<int:entry_id>/undo/", history.undo, "undo"),
    ("events/<int:event_id>/reveal/", history.reveal, "reveal"),
    ("odds/", odds.show, "odds"),
    *exports.ROUTES,
    # Who is at the table, and how it plays
    *invite.ROUTES,
    ("settings/", settings.show, "settings"),
    ("settings/save/", settings.save, "save-settings"),
    ("settings/house-rules/", settings.save_house_rules, "house-rules"),
    *gms.ROUTES,
    ("settings/archive/", settings.archive, "archive"),
    ("settings/delete/", settings.delete, "delete"),
]

app_name = "gm"
urlpatterns = [path(route, access.gm(view), name=name) for route, view, name in ROUTES]
