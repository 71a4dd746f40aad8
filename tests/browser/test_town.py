import pytest
from playwright.sync_api import expect

from campaigns.actions.party import items
from campaigns.models import Item
from rules.models import Gear
from tests.browser.pages import PHONE, in_dialog, press, settle
from tests.browser.test_every_page import check, check_with_dialogs
from tests.campaigns.helpers import set_number
from tests.campaigns.town.helpers import coins, go_to, hire


class Counting:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def __call__(self, *names):
        for name in names:
            self.taps += 1
            if name == "More":
                self.page.get_by_text("More", exact=True).click()
            else:
                press(self.page, name, exact=name == "Rest")

    def go_to(self, here, there):
        self(here)
        in_dialog(self.page, "Environment").select_option(label=there)
        # To open the list, and to choose.
        self.taps += 2
        self("Go there")


@pytest.mark.postgresql
def test_from_the_dungeons_door_to_the_next_start_in_25_taps(browsers, cast):
    table = cast.stair
    torchbearer = hire(table)
    hire(table, "Mule", "beast", slots=12)
    table.act(items.add, torchbearer.pk, [Item(**Gear.objects.get(name="Torches").traits())])
    table.do("peril")
    go_to(table, "Forest")
    page, phone = browsers.gm(table), browsers.phone(table, "Wren")
    tap = Counting(page)
    for _ in range(2):
        tap(*["Next watch"] * 4, "Rest", "Camp", "Make camp")
    expect(phone.get_by_text("Day 3, 08:00")).to_be_visible()
    tap.go_to("Forest", "Dungeon")
    tap("Light Bram’s Torches", "Next turn")
    set_number(table, "Wren", "save1", 0)
    tap("Mark dead", "Nobody")
    press(phone, "Roll a new character")
    press(phone, "Take Silver chalice")

    tap.taps = 0
    tap.go_to("Dungeon", "Forest")
    tap("More", "Pass several turns", "Pass")
    tap("More", "End the expedition")
    expect(page.get_by_text("Worth now: 1275")).to_be_visible()
    tap(*["Sell and split"] * 2, "Spend days", "Spend them", *["Restock"] * 2)
    tap("Begin an expedition", "Begin")
    expect(page.get_by_role("heading", name="Turn 0")).to_be_visible()
    assert tap.taps <= 25
    assert 1000 < sum(coins(table).values()) < 1275
    assert table.item("Bram", "Torches").uses == 3


def test_packs_are_adjusted_by_taps_alone(browsers, cast):
    hire(cast.stair, "Mule", "beast", slots=12)
    page = browsers.gm(cast.stair, device=PHONE)
    Counting(page)("More", "Adjust packs")
    for name in ("Bronze idol", "Plate armor"):
        in_dialog(page, name).tap()
    page.locator(".pack", has_text="Mule").get_by_role("button").tap()
    settle(page)
    expect(page.get_by_text("Base friction 2 → 0")).to_be_visible()
    check(page)
    press(page, "Move them")
    expect(page.locator("dialog")).to_be_hidden()
    assert cast.stair.item("Mule", "Bronze idol")


def test_the_towns_pages_pass_every_check(browsers, cast):
    table = cast.stair
    hire(table)
    table.do("light", table.item("Bram", "Torches"))
    table.do("note", text="Owe the ferryman.", public="on")
    table.do("pin", table.events()[0])
    table.do("end")
    page, phone = browsers.gm(table), browsers.phone(table, "Tam")
    dialogs = ("Sell and split", "Spend days", "Restock", "Buy for Tam", "Begin an expedition")
    check_with_dialogs(page, page.url, *dialogs)
    table.do("end-session")
    for address in (table.url("last-time"), table.url("wares"), f"{table.url('search')}?q=ferry"):
        check_with_dialogs(page, address)
    check_with_dialogs(phone, phone.url)
