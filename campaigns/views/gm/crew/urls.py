from campaigns.access import CampaignView
from campaigns.views import downtime
from campaigns.views.gm.crew import cycle, overview, projects

ROUTES: list[tuple[str, CampaignView, str]] = [
    ("crew/", overview.show, "crew"),
    ("crew/found/", overview.found, "found"),
    ("crew/correct/", overview.correct, "correct"),
    ("crew/restructure/", overview.restructure, "restructure"),
    ("crew/relocate/", overview.relocate, "relocate"),
    ("crew/burn-out/", overview.burn_out, "burn-out"),
    ("crew/score/start/", cycle.start_score, "start-score"),
    ("crew/score/friction/", cycle.add_friction, "add-friction"),
    ("crew/score/burn/", cycle.burn, "burn"),
    ("crew/score/end/", cycle.end_score, "end-score"),
    ("crew/reduce/", cycle.reduce_friction, "reduce"),
    ("crew/downtime/<slug:kind>/", downtime.act, "downtime"),
    ("crew/settle/", cycle.end_downtime, "end-downtime"),
    ("crew/event/column/", cycle.pick_column, "column"),
    ("crew/event/reveal/", cycle.reveal, "reveal-friction"),
    ("crews/<int:crew_id>/", overview.ledger, "ledger"),
    ("clocks/new/", projects.add_clock, "add-clock"),
    ("clocks/<int:clock_id>/edit/", projects.edit_clock, "edit-clock"),
    ("clocks/<int:clock_id>/tick/", projects.tick_clock, "tick"),
    ("clocks/<int:clock_id>/remove/", projects.remove_clock, "remove-clock"),
    ("boons/<int:boon_id>/name/", projects.name_boon, "name-boon"),
    ("boons/<int:boon_id>/use/", projects.use_boon, "use-boon"),
]
