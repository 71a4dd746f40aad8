"""One window, driven by Selenium. Each step waits for what it needs, and nothing is timed."""

from django.conf import settings
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

_NOT_YET = (
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    # A script that was sent as the page was being left.
    exceptions.JavascriptException,
    exceptions.NoSuchFrameException,
)

_IS_SETTLED = """
    return document.readyState === "complete" && !document.querySelector(".htmx-request")
        && Date.now() - JSON.parse(sessionStorage.tap ?? '{"at": 0}').at > 500;
"""
_FIND = """
    const [selector, name] = arguments;
    const said = (each) => [each.ariaLabel, each.textContent, each.labels?.[0]?.textContent];
    const isNamed = (each) => said(each).join(" ").replace(/\\s+/g, " ").includes(name);
    return [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)]
        .find((each) => each.getClientRects().length && isNamed(each));
"""


class Page:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def until(self, holds, what):
        waiting = WebDriverWait(self.driver, 60, 0.05, _NOT_YET)
        return waiting.until(lambda _: holds(), what)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def settle(self):
        """Until no request is under way, and a tap would not be taken for the rest of the last."""
        self.until(lambda: self.run(_IS_SETTLED), "the page to settle")

    def open(self, path, width=1280):
        self.driver.set_window_size(width, 900)
        self.driver.get(self.origin + path)
        self.settle()

    def open_as_gm(self, table, route="expedition"):
        self.open("/about/")
        self.driver.add_cookie(
            {"name": settings.SESSION_COOKIE_NAME, "value": table.client.session.session_key}
        )
        self.open(table.url(route))

    def join(self, table, name):
        self.open(f"/join/{table.campaign.invite_token}/", width=500)
        self.press(name)
        self.shows("My sheet")

    def find(self, selector, name):
        return self.until(lambda: self.run(_FIND, selector, name), f"{selector} “{name}”")

    def field(self, label):
        found = self.find("input, textarea", label)
        self.settle()
        return found

    def press(self, name, selector="button, a"):
        def click():
            target = self.find(selector, name)
            # Selenium would bring it only as far as the edge, where a phone's tabs lie over it.
            self.run("arguments[0].scrollIntoView({block: 'center'})", target)
            target.click()
            return True

        self.settle()
        self.until(click, f"a tap on “{name}”")
        self.settle()

    def shows(self, text, within="body"):
        self.until(
            lambda: (
                text
                in self.driver.find_element(By.CSS_SELECTOR, within).get_property("textContent")
            ),
            f"“{text}” to show",
        )

    def leave(self):
        self.driver.get(f"{self.origin}/about/")
        self.run("localStorage.clear(); sessionStorage.clear()")
        self.driver.delete_all_cookies()
