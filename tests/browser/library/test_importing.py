from django.conf import settings
from playwright.sync_api import expect

from rules.models import Table
from tests.browser.pages import DESKTOP, assert_accessible, assert_no_sideways_scroll, press, settle
from tests.cast import signed_in

LEVELS = "d2,1,2\n1,Ash,Oak\n2,Elm,Yew"


def saved(name):
    return [(row.low, row.text) for row in Table.objects.get(name=name).rows.all()]


def test_a_tap_corrects_the_reading_and_it_outlasts_an_edit_with_the_name(cast, browsers):
    gm = browsers.gm(cast.stair, "import-tables")
    gm.get_by_label("Paste it here").fill(f"{LEVELS}\n3,Fir,Bay")
    expect(gm.get_by_text("not as a second die").first).to_be_visible()
    assert_accessible(gm)
    assert_no_sideways_scroll(gm)
    press(gm, "Both: two dice")
    expect(gm.get_by_role("heading", name="One table")).to_be_visible()
    gm.locator("[name=name0]").fill("Trees")
    gm.get_by_label("Paste it here").fill(f"{LEVELS}\n3,Fir,Box")
    expect(gm.get_by_role("cell", name="Box")).to_be_visible()
    settle(gm)
    gm.locator("[name=name0]").press("Enter")
    expect(gm.get_by_role("heading", name="Trees")).to_be_visible()
    assert saved("Trees")[-2:] == [(31, "Fir"), (32, "Box")]


def test_a_table_copied_from_a_web_page_is_pasted_with_its_cells(cast, browsers):
    gm = browsers.gm(cast.stair, "import-tables")
    gm.get_by_label("Paste it here").evaluate(
        """(box, html) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/html", html);
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        '<table style="x"><tr><td>1</td><td rowspan="2"><b>Fog</b></td></tr><tr><td>2</td></tr>',
    )
    expect(gm.get_by_role("cell", name="Fog")).to_have_count(2)


def test_the_admin_corrects_the_reading_too(browsers):
    client = signed_in("admin", is_staff=True, is_superuser=True)[0]
    page = browsers.page(DESKTOP)
    session = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
    page.context.add_cookies([session | {"url": browsers.origin}])
    page.goto("/admin/rules/table/import/")
    page.get_by_label("Paste it here").fill(LEVELS)
    press(page, "Preview")
    press(page, "Both: two dice")
    expect(page.get_by_role("rowheader", name="22")).to_be_visible()
    page.locator("[name=name0]").fill("Trees")
    page.locator("[name=name0]").press("Enter")
    expect(page.get_by_text("Imported 1 table")).to_be_visible()
    assert saved("Trees") == [(11, "Ash"), (12, "Oak"), (21, "Elm"), (22, "Yew")]
