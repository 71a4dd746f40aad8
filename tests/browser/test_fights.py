import pytest
from playwright.sync_api import expect

from campaigns.actions.party import items
from campaigns.models import Foe
from tests.browser.pages import PHONE, in_dialog, press, settle, tap
from tests.browser.test_every_page import check, check_with_dialogs
from tests.browser.test_taps import middle, touch
from tests.campaigns.fights.helpers import blow, bring
from tests.campaigns.helpers import change, set_number

WARDEN = "6 Guard, 1 Armor, STR 14, maul (d10), toll (d6, blast). Deafens whoever stands near."


def strike(page, weapon, target, die=None, save=None):
    """Two taps, and real dice if there are any."""
    tap(page.get_by_role("radio", name=weapon))
    for label, value in (("Your damage die", die), ("The target’s d20", save)):
        if value:
            page.get_by_label(label).fill(str(value))
    press(page, f"Strike {target}")


def next_round(page, faces):
    page.get_by_label("Dice rolled").fill(faces)
    press(page, "Next round")


@pytest.mark.postgresql
def test_five_fight_six_for_three_rounds_with_morale_a_critical_wound_and_a_damaged_weapon(
    browsers, cast
):
    table = cast.stair
    table.do("roll-character")
    set_number(table, "Wren", "guard", 0)
    bring(table, number=6, revealed="")
    page, phone = browsers.gm(table), browsers.phone(table, "Tam")
    press(page, "Reveal the creatures")
    press(page, "Fight", exact=True)

    page.get_by_role("radio", name="Bram’s Warhammer").click()
    expect(page.get_by_role("button", name="Strike Ringer 1")).to_contain_text("44%")
    strike(page, "Bram’s Warhammer", "Ringer 1", die=8, save=20)
    expect(page.get_by_text("Bram’s Warhammer puts Ringer 1 down.").first).to_be_visible()
    expect(page.get_by_text("Morale").first).to_be_visible()
    expect(phone.locator(".gone")).to_have_text("Ringer 1 down")
    expect(phone.get_by_text("Morale")).to_have_count(0)
    strike(phone, "Tam’s Spear", "Ringer 2", die=2)
    expect(page.locator(".foe", has_text="Ringer 2").first).to_contain_text("Guard 1")
    next_round(page, "2 3 4")

    strike(page, "Clapper", "Wren", die=5, save=19)
    expect(phone.get_by_role("link", name="Wren")).to_contain_text("Critical")
    press(page, "Aid Wren")
    next_round(page, "3 3 4 5")
    change(table, victim=table.character("Tam").pk, slot=1)
    for each in (page, phone):
        expect(each.get_by_role("radio", name="Tam’s Spear")).to_be_disabled()

    expect(page.get_by_role("heading", name="Round 3")).to_be_visible()
    strike(page, "Isolde’s Knife", "Ringer 3")
    press(page, "End encounter")
    in_dialog(page, "Loot").fill("Bell (40 gp)\n15 gp")
    press(page, "End it")
    expect(page.get_by_role("button", name="Next turn")).to_be_visible()
    assert (table.item(None, "Bell").worth, table.campaign.purse) == (40, 15)


def test_six_characters_and_eight_creatures_show_without_scrolling(browsers, cast):
    table = cast.stair
    for _ in range(2):
        table.do("roll-character")
    bring(table, number=5), bring(table, "Bell warden", 3, WARDEN)
    table.do("fight")
    table.turn("2 2 4", step="round")
    table.do("attack", **blow(table, "Ringer 1", typed="8", save="20"))
    page = browsers.gm(table)
    for each in page.locator(".controls, .foe, .fighter .standing, .fighter .weapons").all():
        expect(each).to_be_in_viewport(ratio=1)
    assert page.locator(".foe, .fighter").count() == 14


def test_a_typed_die_and_a_chosen_weapon_survive_another_players_blow(browsers, cast):
    table = cast.stair
    bring(table)
    table.do("fight")
    page, phone = browsers.gm(table), browsers.phone(table, "Tam")
    phone.get_by_role("radio", name="Tam’s Spear").click()
    phone.get_by_label("Your damage die").fill("2")
    strike(page, "Isolde’s Knife", "Ringer 4", die=1)
    expect(phone.locator(".foe", has_text="Ringer 4")).to_contain_text("Ringer 4 hurt")
    phone.get_by_role("button", name="Strike Ringer 1").dblclick(delay=100)
    settle(phone)
    assert list(Foe.objects.order_by("id").values_list("guard", flat=True)) == [1, 3, 3, 2]


def test_on_phones_a_blow_is_struck_from_the_sheet_and_read_without_scrolling(browsers, cast):
    table = cast.stair
    bring(table)
    page, phone = browsers.gm(table, device=PHONE), browsers.phone(table, "Tam")
    phone.get_by_role("link", name="My sheet").click()
    expect(phone.get_by_role("button", name="Plan breather")).to_be_visible()
    press(page, "Fight", exact=True)
    strike(phone, "Tam’s Spear", "Ringer 2", die=2)
    expect(phone.get_by_text("Your Spear hits Ringer 2.").first).to_be_in_viewport()
    strike(page, "Clapper", "Wren", die=1)
    expect(page.get_by_role("heading", name="Round 1")).not_to_be_in_viewport()
    latest = page.get_by_role("group", name="Results")
    expect(latest).to_contain_text("hit Wren")
    expect(latest).to_be_in_viewport(ratio=1)


def test_a_gm_on_a_phone_has_every_target_in_view_from_any_weapon(browsers, cast):
    bring(cast.stair)
    cast.stair.do("fight")
    page = browsers.gm(cast.stair, device=PHONE)
    page.get_by_role("region", name="The encounter").evaluate("(card) => card.scrollIntoView()")
    for weapon, targets in (("Clapper", 4), ("Wren’s Staff", Foe.objects.count())):
        chosen = page.get_by_role("radio", name=weapon)
        chosen.scroll_into_view_if_needed()
        place = chosen.bounding_box()
        tap(chosen)
        assert chosen.bounding_box() == pytest.approx(place, abs=1)
        offered = page.get_by_role("button", name="Strike")
        expect(offered).to_have_count(targets)
        away = page.get_by_role("radio", name="Put the weapon away")
        for each in (*offered.all(), away.locator("..")):
            expect(each).to_be_in_viewport(ratio=0.99)
        check(page)
        tap(away)


def test_a_hordes_attack_on_a_phone_has_the_party_and_its_blast_in_one_view(browsers, cast):
    bring(cast.stair, "Rat", 40, "1 Guard, STR 1, swarm (d4, blast)")
    cast.stair.do("fight")
    page = browsers.gm(cast.stair, device=PHONE)
    page.get_by_role("region", name="The encounter").evaluate("(card) => card.scrollIntoView()")
    before = cast.stair.campaign.revision
    touch(page, middle(page.get_by_role("radio", name="Swarm")), 0.15)
    settle(page)
    assert cast.stair.campaign.revision == before
    targets = page.get_by_role("article").get_by_role("checkbox", name="Blast")
    expect(targets).to_have_count(4)
    for each in (*targets.all(), page.get_by_role("button", name="All", exact=True)):
        expect(each).to_be_in_viewport(ratio=0.99)
    press(page, "All", exact=True)
    assert len({event.character_id for event in cast.stair.events()} - {None}) == 4
    expect(page.locator(".foe").first).to_be_visible()


def test_a_double_tap_on_a_weapon_does_not_strike_what_then_lies_over_it(browsers, cast):
    bring(cast.stair)
    cast.stair.do("fight")
    page = browsers.gm(cast.stair, device=PHONE)
    page.get_by_role("radio", name="Tam’s Spear").click()
    target = middle(page.get_by_role("button", name="Strike Ringer 1"))
    page.get_by_role("radio", name="Put the weapon away").click()
    settle(page)
    staff, before = page.get_by_role("radio", name="Wren’s Staff"), cast.stair.campaign.revision
    page.evaluate("(by) => scrollBy(0, by)", middle(staff)["y"] - target["y"])
    touch(page, middle(staff), 0.15)
    settle(page)
    expect(staff).to_be_checked()
    assert cast.stair.campaign.revision == before


def test_a_horde_of_forty_is_struck_with_a_blast_and_its_pages_pass_every_check(browsers, cast):
    table = cast.stair
    table.act(items.edit, table.item("Wren", "Staff").pk, blast=True)
    bring(table, "Rat", 40, "1 Guard, STR 1, bite (d4)")
    table.do("fight")
    page, phone = browsers.gm(table), browsers.phone(table, "Wren")
    expect(page.locator(".foe").last).to_be_in_viewport(ratio=1)
    check_with_dialogs(page, page.url, "Rat #1 ", "End encounter", "Roll…")
    page.get_by_text("More", exact=True).click()
    press(page, "Add creatures")
    check(page)
    phone.get_by_role("radio", name="Wren’s Staff").click()
    check(phone)
    press(phone, "All", exact=True)
    assert not Foe.objects.filter(guard=1).exists()
