"""Friction events that act, a campaign's own table of them, and the odds of collapse."""

from fractions import Fraction

from django.urls import reverse

from campaigns.models import OwnOperation
from rules.models import Operation
from tests.campaigns.crew.helpers import clock, pick, roll, score_under
from tests.campaigns.helpers import run_score, submitted

GRID = "\t1\t2–3 – Neutral\t4-5\t6\t66\nHeist\t+2d to casing\tFog\tRain\tA dog\tFire"


def test_a_secret_events_die_is_offered_only_to_the_gm_and_told_as_any_other(cast, table):
    score_under(table, "Science", "boon")
    study, sway = pick(table, "Sable", "Study"), pick(table, "Vega", "Sway")
    assert "+1d: Gather Information with sensors?" in table.text("crew", pick=study)
    cast.vega.refused("2 dice", "score-roll", sway, event="on", faces="111")
    roll(table, "Sable", "Study", "111", event="on")
    assert table.events()[0].detail.endswith("3 dice · typed · +1d")
    pages = [cast.vega.text("home"), cast.vega.text("journal"), cast.vega.text("score-roll", sway)]
    assert "sensors" not in "".join(pages)
    table.do("reveal-friction")
    roll(cast.vega, "Vega", "Sway", "111", event="on")


def test_an_event_is_offered_in_its_score_and_no_longer(table):
    score_under(table, "Science", "boon")
    table.do("end-score", magnitude="minor", reduction=0)
    assert "sensors" not in table.text("score-roll", pick(table, "Sable", "Study"))


def test_a_step_of_position_improves_the_engagement(table):
    score_under(table, "Transport", "boon")
    table.do("score-roll", "engagement", faces="2", event="on")
    assert table.crew.position == "risky"


def test_an_events_ticks_are_offered_on_the_scores_clocks(table):
    score_under(table, "Stealth", "boon")
    table.do("add-score-clock", name="Unseen", segments=6, filled=0)
    assert "+2 event" in table.text("crew")
    table.do("tick", clock(table, "Unseen"), by=2)
    assert clock(table, "Unseen").filled == 2


def test_an_unreliable_use_is_one_tap_at_the_crews_tier_and_as_secret_as_its_event(cast, table):
    score_under(table, "Science", "annoyance")
    assert "each use rolls the item’s Quality" in table.text("crew")
    table.do("score-roll", "use", faces="31")
    assert table.told() == ["An Unreliable use fails: sensors."]
    assert "Unreliable" not in cast.vega.text("home") + cast.vega.text("journal")
    table.do("reveal-friction")
    assert "At Quality 2, that is 25% of uses" in cast.vega.text("home")
    cast.vega.do("score-roll", "use", dice=1, faces="4")
    assert table.told() == ["An Unreliable use works: sensors."]


def test_a_phone_is_told_the_same_whether_or_not_a_secret_event_has_an_effect(cast, table):
    score_under(table, "Science", "annoyance")
    told = cast.vega.refused("Nothing is known", "score-roll", "use", htmx=True)
    table.do("column", operation=Operation.objects.get(name="Social").pk)
    assert cast.vega.refused("Nothing is known", "score-roll", "use", htmx=True) == told


def test_volatile_is_explained_on_the_roll_that_it_could_bear_on(table):
    score_under(table, "Science", "impairing")
    page = table.text("score-roll", pick(table, "Sable", "Study"))
    assert "Volatile (sensors): each use brings a side effect" in page


def test_each_shipped_cell_that_names_an_effect_carries_one(table):
    for operation in Operation.objects.all():
        for result in ("boon", "neutral", "annoyance", "impairing", "mission_critical"):
            named = any(word in operation.event(result) for word in ("+", "Unreliable", "Volatile"))
            assert bool(operation.effect(result)) == named, (operation, result)


def test_a_gm_copies_the_table_and_edits_a_cell_for_their_campaign_alone(table):
    table.do("copy-friction-table")
    own = OwnOperation.objects.get(name="Social")
    form = table.get("edit-operation", own).context["form"]
    changes = {"name": "Gala", "boon": "1d1 friend is here", "boon_amount": 2}
    table.do("edit-operation", own, **submitted(form, **changes))
    run = {"operation": own.pk, "name": "Job"}
    table.do("start-score", **run)
    table.do("end-score", magnitude="minor", reduction=0)
    table.do("end-downtime", faces="11", operation=own.pk)
    assert (table.crew.roll.text, table.crew.roll.effect["amount"]) == ("1 friend is here", 2)
    assert Operation.objects.get(name="Social").effects["boon"]["amount"] == 1


def test_types_are_added_and_removed_and_the_shared_table_can_be_had_back(table):
    def types():
        return [each.name for each, _ in table.get("friction-table").context["rows"]]

    cells = dict.fromkeys(("boon", "neutral", "annoyance", "impairing", "mission_critical"), "Fog")
    table.refused("Say how many", "add-operation", name="Heist", boon_kind="dice", **cells)
    table.refused("already", "add-operation", name="social", **cells)
    table.do("add-operation", name="Heist", **cells)
    table.do("remove-operation", OwnOperation.objects.get(name="Assault"))
    assert types() == ["Deception", "Science", "Social", "Stealth", "Transport", "Heist"]
    table.do("drop-friction-table")
    assert types()[0] == "Assault"
    run_score(table)


def test_a_paste_is_used_only_as_it_was_previewed_and_can_be_undone(table):
    preview = table.post("paste-friction-table", grid=GRID)
    assert "+2d: casing" in preview.text
    digest = preview.context["pasted"].digest
    table.refused("Hail", "paste-friction-table", grid=GRID.replace("Rain", "Hail"), read=digest)
    table.do("paste-friction-table", grid=GRID, read=digest)
    assert "Heist" in table.text("start-score")
    table.undo()
    assert "Heist" not in table.text("start-score")


def test_the_admin_gives_a_shared_cell_its_effect_and_the_list_keeps_it(cast):
    row = Operation.objects.get(name="Deception")
    page = reverse("admin:rules_operation_change", args=[row.pk])
    form = cast.client.get(page).context["adminform"].form
    cast.client.post(page, submitted(form, boon_kind="dice", boon_amount=1, boon_subject="lies"))
    listed = reverse("admin:rules_operation_changelist")
    formset = cast.client.get(listed).context["cl"].formset
    data = {"_save": "Save"}
    for each in (formset.management_form, *formset.forms):
        data |= submitted(each, neutral="Fog")
    assert cast.client.post(listed, data).status_code == 302
    row.refresh_from_db()
    assert (row.neutral, str(row.effect("boon"))) == ("Fog", "+1d: lies")


def test_the_odds_page_compares_two_routines_exactly(table):
    chosen = {
        "crew-cycles": 2,
        "crew-a-friction": 4,
        "crew-a-plan": "",
        "crew-b-friction": 5,
        "crew-b-plan": "1d6",
    }
    rows = table.get("rules", **chosen).context["collapse"]["rows"]
    assert rows == [(1, 0, 0), (2, 1, Fraction(1, 4))]
    assert "with spaces between" in table.text("rules", **{"crew-a-plan": "lots"})
