"""The main flows in Firefox, and in WebKitGTK, which is the nearest thing to an iPhone's Safari."""

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from campaigns.actions.party import characters
from tests.campaigns.crew.helpers import clock, roll
from tests.campaigns.fights.helpers import bring, foe
from tests.campaigns.helpers import start_score


def test_a_phone_joins_sees_turns_live_and_keeps_what_is_being_typed(cast, page):
    table = cast.stair
    page.join(table, "Isolde")
    page.run("window.sameDocument = true")
    table.turn("1 1 4")
    page.shows("Respite: the pool resets.", "#live")
    assert page.run("return window.sameDocument")

    page.press("My sheet")
    page.field("Notes").send_keys("The door is shut", *[Keys.ARROW_LEFT] * 4)
    table.act(characters.add_conditions, table.character("Isolde").pk, "Soaked")
    page.shows("Soaked", "#live")
    page.driver.switch_to.active_element.send_keys("not ")
    typed = page.field("Notes").get_property("value")
    assert typed == "The door is not shut"

    page.driver.refresh()
    page.settle()
    assert page.field("Notes").get_property("value") == typed
    page.press("Save notes")
    assert table.character("Isolde").notes == typed


def test_a_gm_plays_a_turn_uses_a_dialog_and_undoes(cast, page):
    table = cast.stair
    page.open_as_gm(table)
    page.field("Dice rolled").send_keys("2 3 4")
    page.press("Next turn")
    page.shows("Turn 1", "h1[data-announce]")

    page.press("Bram: Guard")
    page.field("Condition").send_keys("Soaked")
    page.field("Damage").send_keys("2")
    page.press("Take damage")
    assert table.character("Bram").guard == 4
    assert page.field("Condition").get_property("value") == "Soaked"
    page.press("Close")
    assert not page.run("return document.querySelector('dialog').open")

    page.press("Undo")
    assert (table.character("Bram").guard, table.expedition.turn) == (6, 1)


def test_a_phone_attacks_with_two_taps(cast, page):
    table = cast.stair
    bring(table, line="20 Guard, STR 9, DEX 10, WIL 7, clapper (d6)")
    table.do("fight")
    page.join(table, "Tam")
    page.press("Spear", "label")
    page.press("Strike Ringer 2")
    assert [foe(f"Ringer {n}").guard < 20 for n in (1, 2)] == [False, True]
    page.shows("Ringer 2", "#announcer")
    assert page.run("return document.documentElement.scrollWidth <= innerWidth")


def test_a_gm_pastes_a_key_walks_it_and_writes_a_page(cast, page):
    table = cast.stair
    page.open_as_gm(table)
    page.press("World")
    page.press("Paste a key")
    key = "## 1. Gate (safe)\nExits: north door to 2\n\n## 2. Hall\nRead aloud: Urns."
    page.find("textarea", "").send_keys(key.replace("\n", Keys.ENTER))
    page.press("Import", "button")
    page.press("Start here")
    page.press("North door")
    page.shows("Urns.", "#live")
    assert page.run("return document.querySelector('svg.map').getBoundingClientRect().height") > 50

    page.press("World")
    page.press("New page")
    page.field("Title").send_keys("The urn")
    page.field("Text").send_keys("In the [[Hal")
    page.press("Hall")
    page.press("Save")
    page.find("a", "Hall")


def test_a_gm_changes_the_pool_and_adds_a_faction(cast, page):
    page.open_as_gm(cast.stair)
    page.press("Rules")
    Select(page.find("select", "The die")).select_by_value("8")
    page.find("select", "Face 8")
    page.press("Play by these rules")
    page.shows("In play: Third draft")

    page.open(cast.haul.url("factions"))
    page.press("Add factions")
    page.find("textarea", "").send_keys("Dock Union, Tier 2, +1")
    page.press("Add", "button.primary")
    page.shows("Dock Union", "#live")


def test_a_gm_rolls_in_a_score_and_follows_up_an_older_roll(cast, page):
    start_score(table := cast.haul)
    roll(table, "Sable", "Hack", "421")
    page.open_as_gm(table, "crew")
    page.press("Okonkwo")
    page.press("Judge 0")
    page.press("Roll 2")
    page.shows("Okonkwo’s Judge", "#live")
    page.press("Follow up, or change", "summary")
    page.press("Tick 2", "details[open] button")
    assert clock(table).filled == 2
