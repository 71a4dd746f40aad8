"""The feed keeps each result, with its Change and its follow-ups, whoever acts next."""

from datetime import UTC

import pytest

from campaigns.actions import campaigns, notes
from campaigns.exports import recap
from campaigns.models import Event
from campaigns.presenters.feed import LENGTH
from tests.campaigns.crew.helpers import clock, member, roll
from tests.campaigns.fights.helpers import blow, bring
from tests.campaigns.helpers import grind, start_score, state


def gm_sees(table, route="expedition"):
    rows = table.get(route).context["feed"]
    return [row.result.quiet or row.result.events[0].text for row in rows]


def phone_sees(phone):
    results = phone.get("home").context["feed"].results
    return [result.quiet or result.lines[0].text for result in results]


def offers(table):
    return [row.offers for row in table.get("crew").context["feed"] if row.offers]


def test_two_players_blows_both_stay_on_every_screen_with_their_change(cast):
    table, tam = cast.stair, cast.stair.join("Tam")
    bring(table)
    table.do("fight")
    tam.do("attack", **blow(table, "Ringer 1", typed="1"))
    [first] = table.events()
    cast.isolde.do("attack", **blow(table, "Ringer 2", "Isolde", "Knife", typed="1"))
    both = [table.told()[0], first.text]
    assert gm_sees(table)[:2] == phone_sees(tam)[:2] == both
    assert table.url("change", first) in table.text("expedition")
    display = table.client.get(f"/display/{table.campaign.display_token}/").text
    assert all(sentence in display for sentence in both)


def test_a_result_of_an_earlier_turn_stays_but_cannot_be_changed(cast):
    cast.stair.turn("2 2 3")
    [event] = cast.stair.events()
    cast.stair.turn("2 3 4")
    assert event.text in gm_sees(cast.stair)
    assert cast.stair.url("change", event) not in cast.stair.text("expedition")


def test_quiet_turns_fold_behind_the_newest(cast):
    for faces in ("1 2 3", "1 2 3 4", "1 2 3 4 5"):
        cast.stair.turn(faces)
    expected = ["Quiet.", "Turns 1–2 were quiet."]
    assert gm_sees(cast.stair)[:2] == phone_sees(cast.isolde)[:2] == expected


def test_bookkeeping_stays_out(cast):
    cast.stair.turn("2 2 3")
    before = gm_sees(cast.stair)
    cast.isolde.do("adjust", cast.stair.character("Isolde"), field="coins", by=1)
    assert gm_sees(cast.stair) == before


def test_no_number_of_secrets_changes_what_players_see(cast):
    cast.stair.turn("2 2 3")
    before = cast.isolde.get("home").context["feed"]
    for _ in range(LENGTH + 1):
        cast.stair.act(notes.write, "The ferryman lies")
    assert cast.isolde.get("home").context["feed"] == before


def test_the_end_of_an_encounter_is_the_news(cast):
    bring(cast.stair)
    cast.stair.do("end-encounter", ending="evaded")
    assert phone_sees(cast.isolde)[0].startswith("The encounter is over.")


@pytest.mark.parametrize("tab", ["home", "sheet", "journal"])
def test_a_called_save_is_on_every_tab(cast, tab):
    cast.stair.do("call-save", field="save3", character_ids=[cast.stair.character("Isolde").pk])
    assert "Roll a WIL save" in cast.isolde.text(tab)


def test_a_rolls_follow_ups_outlast_other_rolls_until_each_is_taken(cast):
    table = cast.haul
    start_score(table)
    roll(cast.vega, "Vega", "Sway", "41")
    roll(table, "Sable", "Hack", "666")
    newest, vegas = offers(table)
    assert (newest.harm, vegas.harm, vegas.resist) == (0, 2, f"resist-{member(table, 'Vega').id}-2")
    vault = clock(table)
    assert vault in vegas.clocks
    table.do("tick", vault, by=2, follow_up=f"{vegas.entry_id}-tick-{vault.pk}")
    newest, vegas = offers(table)
    assert (vault in newest.clocks, vault in vegas.clocks, vegas.harm) == (True, False, 2)
    table.undo()
    assert vault in offers(table)[1].clocks


def test_follow_ups_fold_only_once_the_gm_has_moved_on_to_a_later_roll(cast):
    def folded():
        return [each.is_folded for each in offers(table)]

    start_score(table := cast.haul)
    roll(cast.vega, "Vega", "Sway", "41")
    roll(cast.vega, "Vega", "Judge", "21")
    assert folded() == [False, False]
    newest, oldest = offers(table)
    table.do("add-friction", amount=1, reason="Noise", follow_up=f"{oldest.entry_id}-friction")
    assert folded() == [False, False]
    table.do("add-friction", amount=1, reason="Noise", follow_up=f"{newest.entry_id}-friction")
    assert folded() == [False, True]
    roll(table, "Sable", "Hack", "111")
    assert folded() == [False, True, True]
    page = table.text("crew")
    assert (page.count("Harm <small>"), page.count(">Change<")) == (3, 3)


def test_the_gm_rolls_in_place_for_whoever_cannot_on_a_phone(cast):
    start_score(table := cast.haul)
    table.join("Vega")
    assert ["Vega: Sway" in table.text("crew"), "Sable: Hack" in table.text("crew")] == [
        False,
        True,
    ]
    table.act(campaigns.configure, sheets_locked=True)
    assert "Vega: Sway" in table.text("crew")


def test_a_player_is_offered_one_resistance_for_their_own_roll(cast):
    start_score(cast.haul)
    roll(cast.vega, "Vega", "Sway", "41")
    roll(cast.haul, "Sable", "Hack", "111")
    assert cast.vega.text("home").count('Resist<span class="unseen"> this') == 1
    cast.vega.do("score-roll", cast.vega.get("home").context["feed"].results[1].resist)
    assert 'Resist<span class="unseen"> this' not in cast.vega.text("home")
    assert [each.roller.name for each in offers(cast.haul) if each.resist] == ["Sable"]


def test_a_scores_follow_ups_end_with_it(cast):
    start_score(cast.haul)
    roll(cast.haul, "Vega", "Sway", "41")
    cast.haul.do("end-score", magnitude="minor", reduction=0)
    assert offers(cast.haul) == []


def test_undo_in_the_journal_takes_a_changed_entry_back_whole(cast):
    table = cast.stair
    before = state(table)
    grind(table, "Tam")
    changed, after = table.campaign.entries.latest("id"), state(table)
    assert table.url("undo-whole", changed) in table.text("journal")
    table.do("undo-whole", changed)
    assert state(table) == before
    table.redo()
    assert state(table) == after
    assert table.campaign.entries.filter(kind="play", standing=True).get() == changed


def test_only_play_ends_last_time(cast):
    table = cast.stair
    table.turn("2 3 4")
    table.post("end-session")
    for _ in range(LENGTH):
        cast.isolde.do("adjust", table.character("Isolde"), field="coins", by=1)
    cast.isolde.do("dice", expression="d6")
    assert "Last time" in cast.isolde.text("home")
    assert table.get("home").url == table.url("last-time")
    table.turn()
    assert "Last time" not in cast.isolde.text("home")


@pytest.mark.parametrize("notes_since", [0, 3])
def test_a_revealed_roll_shows_once_and_follows_its_change(cast, notes_since):
    table = cast.stair
    table.do("dice", expression="1d100", secret="on")
    [event] = table.events()
    for _ in range(notes_since):
        table.act(notes.write, "Later")
    table.do("reveal", event)
    assert cast.isolde.text("home").count(event.text) == 1
    [field] = table.get("change", event).context["form"]
    table.do("change", event, **{field.name: event.values["shown"] % 100 + 1})
    pages = cast.isolde.text("home") + cast.isolde.text("journal")
    assert (pages.count(event.text), pages.count(table.told()[0])) == (0, 2)


def test_revealing_one_of_two_alike_leaves_the_other_marked_in_the_recap(cast):
    for _ in range(5):
        cast.stair.act(notes.write, "The ferryman lies")
    cast.stair.do("reveal", Event.objects.filter(kind="note").first())
    text = recap.write(
        cast.stair.campaign, "All", cast.stair.campaign.entries.all(), UTC, secrets=True
    )
    assert text.count("The ferryman lies") == 5
    assert sum("ferryman" in line and "secret" in line.lower() for line in text.splitlines()) == 4


def test_a_harm_asks_for_its_name_under_itself_and_change_says_that_it_stays(cast):
    start_score(table := cast.haul)
    roll(table, "Vega", "Sway", "21")
    [rolled] = table.events()
    vega = table.character("Vega")
    table.do("score-harm", vega, level=2, follow_up=f"{rolled.entry_id}-harm")
    roll(table, "Vega", "Sway", "66")
    rows = table.get("crew").context["feed"]
    assert [row.result.events[0].code for row in rows if row.unnamed] == ["harm.taken"]
    assert "undo it in the Journal: the harm to Vega." in table.text("change", rolled)
