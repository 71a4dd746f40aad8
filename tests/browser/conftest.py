import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.pages import HOST, Browsers
from tests.needs import require
from tests.server import Server, database_of_tests, free_port

# The headless shell is the same engine without the windows, and quicker.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


@pytest.fixture(scope="package")
def chromium():
    path = next(
        filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *NAMES, MAC))), None
    )
    require(path, "No Chromium: install it (apt install chromium), or set CHROMIUM to its path.")
    arguments = [
        # Phones use a name that is not localhost, which browsers trust more than a LAN address.
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running in this thread, which the ORM takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture(scope="package")
def shared_server(chromium, django_db_setup):
    """Two workers, so that a change must cross from one process to another."""
    # Naming the host lets phones in by it, while the server still listens on loopback alone.
    port = free_port()
    environment = database_of_tests() | {"GRINDSTONE_URL": f"http://{HOST}:{port}"}
    with Server(environment, "--workers=2", port=port) as running:
        yield running


@pytest.fixture
def server(shared_server, transactional_db):
    with shared_server.lent() as running:
        yield running


@pytest.fixture
def browsers(chromium, server):
    opened = Browsers(chromium, server)
    yield opened
    opened.close()
