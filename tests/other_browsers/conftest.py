import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.needs import require
from tests.other_browsers.pages import Page
from tests.server import Server, database_of_tests

# `.ci/run` puts geckodriver beside Python, since Debian has none.
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def program(advice, *names):
    found = next(filter(None, (shutil.which(name, path=PATH) for name in names)), None)
    require(found, f"No {names[0]}: {advice}.")
    return found


@pytest.fixture(scope="package")
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("apt install firefox-esr", "firefox-esr", "firefox")
    options.add_argument("-headless")
    driver = program("install it from conda-forge or from Mozilla", "geckodriver")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@pytest.fixture(scope="package")
def screen():
    """WebKitGTK has no headless mode."""
    command = [program("apt install xvfb", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture(scope="package")
def webkit(request):
    driver = program("apt install webkit2gtk-driver", "WebKitWebDriver")
    plain = {
        "DISPLAY": request.getfixturevalue("screen"),
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        "NO_AT_BRIDGE": "1",
    }
    service = WebKitService(driver, env=os.environ | plain)
    with webdriver.WebKitGTK(WebKitOptions(), service) as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_server(django_db_setup):
    with Server(database_of_tests()) as running:
        yield running


@pytest.fixture(params=["firefox", "webkit"])
def page(request, shared_server, transactional_db):
    with shared_server.lent():
        opened = Page(request.getfixturevalue(request.param), shared_server.url)
        yield opened
        opened.leave()
