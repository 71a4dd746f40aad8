from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, in_dialog, press
from tests.campaigns.helpers import run_score, tracks


def start_score(page, name):
    press(page, "Start Score")
    in_dialog(page, "Name").fill(name)
    in_dialog(page, "Operation type").select_option(label="Transport")
    press(page, "Start Score")


def end_score(page, magnitude, total):
    press(page, "End Score")
    in_dialog(page, magnitude).check()
    in_dialog(page, "Broke a law").check()
    expect(page.locator("dialog")).to_contain_text(f"= {total} Friction")
    press(page, "End Score")


def reduce_friction(page, faces):
    page.get_by_label("Dice rolled").fill(faces)
    press(page, "Reduce Friction")


def end_downtime(page, saying, faces):
    press(page, "End Downtime")
    expect(page.locator("dialog")).to_contain_text(saying)
    in_dialog(page, "Dice rolled").fill(faces)
    press(page, "End Downtime")


def test_three_cycles_run_through_to_collapse_and_relocation(browsers, cast):
    gm, phone = browsers.gm(cast.haul), browsers.phone(cast.haul, "Vega")
    phone.get_by_role("link", name="Crew").click()

    start_score(gm, "The Ceres Manifest")
    end_score(gm, "Major (", 4)
    reduce_friction(gm, "123")
    assert_accessible(gm)
    end_downtime(gm, "Entropy 0 → 1, then 5 dice", "12344")

    start_score(gm, "A Quiet Drop")
    expect(gm.get_by_text("Annoyance.", exact=True)).to_be_visible()
    expect(phone.get_by_role("heading", name="Score: A Quiet Drop")).to_be_visible()
    expect(phone.get_by_role("heading", name="Friction event")).to_be_hidden()
    press(gm, "Reveal")
    expect(phone.get_by_role("heading", name="Friction event")).to_be_visible()
    press(gm, "Burn Friction")
    in_dialog(gm, "Complications").fill("The lift jams\nA clerk wants a bribe")
    press(gm, "Burn", exact=True)
    end_score(gm, "Catastrophic (", 5)
    press(phone, "Reduce Friction")
    in_dialog(phone, "Dice rolled").fill("12")
    press(phone, "Reduce Friction")
    expect(gm.get_by_role("heading", name="Friction 4")).to_be_visible()
    end_downtime(gm, "Entropy 0 → 2, then 6 dice", "")

    start_score(gm, "The Last Run")
    end_score(gm, "Catastrophic (", 5)
    gm.get_by_label("Character").select_option(label="Sable (2 actions left)")
    gm.get_by_label("Bonus dice").select_option("-2")
    expect(gm.get_by_placeholder("Type your 1 die")).to_be_visible()
    reduce_friction(gm, "3")
    end_downtime(gm, "Entropy 2 → 4, then 8 dice", "66123451")

    expect(gm.get_by_role("heading", name="The crew is collapsing")).to_be_visible()
    expect(gm.get_by_text("Mission Critical.", exact=True)).to_be_visible()
    assert_accessible(gm)
    press(gm, "Relocate")
    in_dialog(gm, "Where to").fill("A berth at Vesta")
    press(gm, "Relocate")
    expect(phone.get_by_role("heading", name="Entropy 0")).to_be_visible()
    assert tracks(cast.haul) == (2, 0)


def test_downtimes_lists_show_their_choice_whole_and_typing_sends_nothing(browsers, cast):
    run_score(cast.haul)
    gm = browsers.gm(cast.haul, device={"viewport": {"width": 1263, "height": 800}})
    cut_off = gm.evaluate("""[...document.querySelectorAll("#reduce select")].filter((list) => {
        const shown = list.clientWidth;
        list.style.width = "max-content";
        return list.clientWidth > shown;
    }).map((list) => list.name)""")
    assert cut_off == []
    press(gm, "Something else")
    sent = len(browsers.requested)
    in_dialog(gm, "What they do").press_sequentially("Mends a net", delay=40)
    press(gm, "Write it down")
    assert sum("downtime/other" in url for url in browsers.requested[sent:]) == 1
