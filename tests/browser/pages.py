"""Opening pages as a GM or on a phone, and the checks that every page must pass."""

import os

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect

HOST = "table.test"
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}

# Only the rules about media would use what is preloaded, and no page has any.
_AXE = {"reporter": "no-passes", "preload": False}

# Lower it while mending tests, so that each failure comes sooner.
WAIT_MS = int(os.environ.get("BROWSER_WAIT_MS", "15000"))
expect.set_options(timeout=WAIT_MS)


class Browsers:
    def __init__(self, chromium, server):
        self.chromium, self.origin = chromium, f"http://{HOST}:{server.port}"
        self.contexts, self.errors, self.requested = [], [], []
        # A test that cuts the network, or asks for a 404, allows the browser's report of it.
        self.failed_loads_allowed = False

    def page(self, device=DESKTOP, **options):
        context = self.chromium.new_context(base_url=self.origin, **device, **options)
        self.contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(WAIT_MS)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("dialog", lambda question: question.accept())
        return page

    def gm(self, table, route="home", *args, device=DESKTOP, **options):
        """Signed in as whoever `table` is."""
        page = self.page(device, **options)
        session = table.client.session.session_key
        page.context.add_cookies(
            [{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": self.origin}]
        )
        page.goto(table.url(route, *args))
        return page

    def phone(self, table, name="Just watch", **options):
        page = self.page(PHONE, **options)
        page.goto(f"/join/{table.campaign.invite_token}/")
        page.get_by_role("button", name=name).click()
        expect(page.get_by_role("link", name="My sheet")).to_be_visible()
        return page

    def close(self):
        for context in self.contexts:
            context.close()
        network = ("Failed to load resource", "htmx:", "Response Status Error")
        allowed = network if self.failed_loads_allowed else ()
        assert [error for error in self.errors if not error.startswith(allowed)] == []
        assert [url for url in self.requested if not url.startswith((self.origin, "data:"))] == []


def settle(page):
    """Wait until no request of the page's is under way."""
    expect(page.locator(".htmx-request, .htmx-swapping, .htmx-settling")).to_have_count(0)


def delay(page, latency):
    """Each of the page's requests takes that many milliseconds at least."""
    page.network = getattr(page, "network", None) or page.context.new_cdp_session(page)
    line = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    page.network.send("Network.enable")
    page.network.send("Network.emulateNetworkConditions", line)


def tap(control):
    """Wait out its rest first: each time that Playwright tries again, it scrolls the page."""
    expect(control).to_be_enabled()
    control.click()
    settle(control.page)


def press(page, name, **options):
    """Press a button, in the dialog if one is open, and wait for the answer."""
    dialog = page.locator("dialog[open]")
    within = dialog if dialog.count() else page
    tap(within.get_by_role("button", name=name, **options).first)


def in_dialog(page, label, **options):
    return page.locator("dialog[open]").get_by_label(label, **options)


def next_turn(page, faces=""):
    page.get_by_label("Dice rolled").fill(faces)
    press(page, "Next turn")


def assert_accessible(page, *only):
    axe = Axe("null") if page.evaluate("'axe' in window") else Axe()
    results = axe.run(page, options=_AXE | ({"runOnly": list(only)} if only else {}))
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def assert_no_broken_words(page):
    """Anything may break where it must, so a box too narrow for its label fails silently."""
    broken = page.evaluate("""() => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
        for (const range = new Range(); texts.nextNode(); ) {
            for (const word of texts.currentNode.data.matchAll(/(?<!\\S)\\w{2,12}\\b/g)) {
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                const lines = new Set([...range.getClientRects()].map((box) => box.top));
                if (lines.size > 1) found.push(word[0]);
            }
        }
        return found;
    }""")
    assert broken == [], page.url


def assert_no_sideways_scroll(page, width=320):
    size = page.viewport_size
    page.set_viewport_size({"width": width, "height": size["height"]})
    widest = page.evaluate(
        "Math.max(...[...document.querySelectorAll('html, dialog')].map((e) => e.scrollWidth))"
    )
    assert_no_broken_words(page)
    page.set_viewport_size(size)
    assert widest <= width, page.url


def controls(page):
    """What can be tapped or typed in on the first screen."""
    return page.evaluate("""[...document.querySelectorAll(
        "a[href], button, summary, select, textarea, input:not([type=hidden])"
    )].filter((each) => {
        const box = each.getBoundingClientRect();
        const pane = each.closest(".feed")?.getBoundingClientRect().bottom ?? Infinity;
        return each.checkVisibility() && box.width > 1 && box.top < Math.min(innerHeight, pane);
    }).map((each) => each.innerText || each.name)""")
