from django.urls import path

from campaigns import access
from campaigns.views import as_shown, streams
from campaigns.views.gm import exports, history, layout, sessions, settings, town
from campaigns.views.gm.crew import urls as crew
from campaigns.views.gm.expedition import checks, overview, rules, turns
from campaigns.views.gm.fights import encounters, saves
from campaigns.views.gm.library import urls as library
from campaigns.views.gm.party import company, roster, sheet_import
from campaigns.views.gm.people import gms, invite
from campaigns.views.gm.world import urls as world
from campaigns.views.sheet import gear
from campaigns.views.sheet import urls as sheet

ROUTES: list[tuple[str, access.CampaignView, str]] = [
    ("", layout.home, "home"),
    ("stream/", streams.stream, "stream"),
    # The expedition
    ("expedition/", overview.show, "expedition"),
    ("expedition/begin/", overview.begin, "begin"),
    ("expedition/end/", overview.end, "end"),
    ("expedition/travel/", overview.travel, "travel"),
    ("expedition/peril/", overview.set_peril, "peril"),
    *checks.ROUTES,
    ("expedition/turn/", turns.next_turn, "turn"),
    ("expedition/turns/", turns.pass_turns, "turns"),
    ("expedition/breather/", turns.breather, "breather"),
    ("expedition/camp/", turns.camp, "camp"),
    ("expedition/camp/on/", turns.go_on_with_camp, "camp-on"),
    ("events/<int:event_id>/hunger/", overview.starve, "starve"),
    ("time/", overview.set_time, "time"),
    ("expedition/rest/", turns.rest, "rest"),
    ("expedition/roll/", turns.roll_now, "roll"),
    ("spoors/<int:spoor_id>/clear/", overview.clear_spoor, "clear-spoor"),
    ("timers/new/", overview.start_timer, "start-timer"),
    ("timers/<int:timer_id>/stop/", overview.stop_timer, "stop-timer"),
    ("events/<int:event_id>/change/", turns.change, "change"),
    *encounters.ROUTES,
    *saves.ROUTES,
    *company.ROUTES,
    *town.ROUTES,
    *sessions.ROUTES,
    # The party
    ("party/", roster.roster, "party"),
    ("characters/new/", roster.add, "add-character"),
    ("characters/import/", sheet_import.character, "import-character"),
    ("characters/<int:character_id>/", roster.character, "character"),
    ("characters/<int:character_id>/gm-notes/", roster.save_gm_notes, "gm-notes"),
    ("characters/<int:character_id>/remove/", roster.remove, "remove-character"),
    ("items/<int:item_id>/mishap/", roster.log_mishap, "mishap"),
    ("items/<int:item_id>/repair/", roster.repair, "repair"),
    ("stash/gear/", gear.pick, "stash-gear"),
    ("stash/gear/new/", gear.make, "stash-item"),
    ("stash/gear/list/", gear.add_list, "stash-list"),
    ("expedition/groups/<int:group_id>/loot/", gear.pick, "group-gear"),
    ("expedition/groups/<int:group_id>/loot/new/", gear.make, "group-item"),
    ("expedition/groups/<int:group_id>/loot/list/", gear.add_list, "group-list"),
    *sheet.ROUTES,
    *world.ROUTES,
    *library.ROUTES,
    *crew.ROUTES,
    # The journal and the rules
    ("journal/", history.entries, "journal"),
    ("journal/rolls/", history.rolls, "rolls"),
    ("journal/note/", history.write_note, "note"),
    ("journal/<int:entry_id>/undo/", history.undo, "undo"),
    ("journal/<int:entry_id>/undo-whole/", history.undo_whole, "undo-whole"),
    ("events/<int:event_id>/reveal/", history.reveal, "reveal"),
    *rules.ROUTES,
    *exports.ROUTES,
    # Who is at the table, and how it plays
    *invite.ROUTES,
    ("settings/", settings.show, "settings"),
    ("settings/save/", settings.save, "save-settings"),
    ("settings/house-rules/", settings.save_house_rules, "house-rules"),
    ("settings/tables/", settings.save_tables, "played-tables"),
    *gms.ROUTES,
    ("settings/archive/", settings.archive, "archive"),
    ("settings/delete/", settings.delete, "delete"),
]

app_name = "gm"
urlpatterns = [
    path(route, access.gm(as_shown.checked(view)), name=name) for route, view, name in ROUTES
]
