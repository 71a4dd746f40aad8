from django.urls import path

from campaigns import access
from campaigns.views import downtime, streams
from campaigns.views.gm import (
    crew,
    cycle,
    expedition,
    history,
    importing,
    invite,
    layout,
    odds,
    party,
    projects,
    settings,
    turns,
)
from campaigns.views.gm.library import urls as library
from campaigns.views.gm.takeaway import urls as takeaway
from campaigns.views.sheet import gear
from campaigns.views.sheet import urls as sheet

ROUTES: list[tuple[str, access.VisitView, str]] = [
    ("", layout.home, "home"),
    ("stream/", streams.stream, "stream"),
    # The expedition
    ("expedition/", expedition.show, "expedition"),
    ("expedition/begin/", expedition.begin, "begin"),
    ("expedition/end/", expedition.end, "end"),
    ("expedition/travel/", expedition.travel, "travel"),
    ("expedition/peril/", expedition.set_peril, "peril"),
    ("expedition/pool/", expedition.correct_pool, "pool"),
    ("expedition/turn/", turns.next_turn, "turn"),
    ("expedition/turns/", turns.pass_turns, "turns"),
    ("expedition/breather/", turns.breather, "breather"),
    ("expedition/rest/", turns.rest, "rest"),
    ("expedition/roll/", turns.roll_now, "roll"),
    ("spoors/<int:spoor_id>/clear/", expedition.clear_spoor, "clear-spoor"),
    ("timers/new/", expedition.start_timer, "start-timer"),
    ("timers/<int:timer_id>/stop/", expedition.stop_timer, "stop-timer"),
    ("events/<int:event_id>/change/", turns.change, "change"),
    # The party
    ("party/", party.roster, "party"),
    ("characters/new/", party.add, "add-character"),
    ("characters/import/", importing.character, "import-character"),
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
    # The crew
    ("crew/", crew.show, "crew"),
    ("crew/found/", crew.found, "found"),
    ("crew/correct/", crew.correct, "correct"),
    ("crew/restructure/", crew.restructure, "restructure"),
    ("crew/relocate/", crew.relocate, "relocate"),
    ("crew/burn-out/", crew.burn_out, "burn-out"),
    ("crew/score/start/", cycle.start_score, "start-score"),
    ("crew/score/friction/", cycle.add_friction, "add-friction"),
    ("crew/score/burn/", cycle.burn, "burn"),
    ("crew/score/end/", cycle.end_score, "end-score"),
    ("crew/reduce/", cycle.reduce_friction, "reduce"),
    ("crew/downtime/<slug:kind>/", downtime.act, "downtime"),
    ("crew/settle/", cycle.end_downtime, "end-downtime"),
    ("crew/event/column/", cycle.pick_column, "column"),
    ("crew/event/reveal/", cycle.reveal, "reveal-friction"),
    ("crews/<int:crew_id>/", crew.ledger, "ledger"),
    ("clocks/new/", projects.add_clock, "add-clock"),
    ("clocks/<int:clock_id>/edit/", projects.edit_clock, "edit-clock"),
    ("clocks/<int:clock_id>/tick/", projects.tick_clock, "tick"),
    ("clocks/<int:clock_id>/remove/", projects.remove_clock, "remove-clock"),
    ("boons/<int:boon_id>/name/", projects.name_boon, "name-boon"),
    ("boons/<int:boon_id>/use/", projects.use_boon, "use-boon"),
    # The journal and the odds
    ("journal/", history.entries, "journal"),
    ("journal/rolls/", history.rolls, "rolls"),
    ("journal/note/", history.write_note, "note"),
    ("journal/<int:entry_id>/undo/", history.undo, "undo"),
    ("events/<int:event_id>/reveal/", history.reveal, "reveal"),
    ("odds/", odds.show, "odds"),
    *takeaway.ROUTES,
    # Who is at the table, and how it plays
    ("invite/", invite.show, "invite"),
    ("invite/replace/", invite.replace_links, "replace-links"),
    ("seats/<int:seat_id>/grant/", invite.grant, "grant"),
    ("seats/<int:seat_id>/remove/", invite.remove, "remove-seat"),
    ("settings/", settings.show, "settings"),
    ("settings/save/", settings.save, "save-settings"),
    ("settings/house-rules/", settings.save_house_rules, "house-rules"),
    ("settings/gms/", settings.add_gm, "add-gm"),
    ("settings/gms/<int:user_id>/remove/", settings.remove_gm, "remove-gm"),
    ("settings/archive/", settings.archive, "archive"),
    ("settings/delete/", settings.delete, "delete"),
]

app_name = "gm"
urlpatterns = [path(route, access.gm(view), name=name) for route, view, name in ROUTES]
