"""Grindstone as someone installs it. This needs a network, so `make package` runs it apart."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import Server
from tests.wire import HAUL, Browser

CHECKOUT = Path(__file__).parents[2]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def wheel(folder):
    """By way of the source distribution, which checks that as well."""
    uv("build", "--out-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """What is committed, so a file that git ignores by mistake is missed here."""
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_grindstone_plays_a_turn_with_its_styles_and_samples(source, alone, tmp_path):
    venv = tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, source(tmp_path))
    # A GM's own folder of this name must not be taken for ours.
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "__init__.py").touch()

    with Server(alone, command=[venv / "bin" / "grindstone"], cwd=tmp_path) as server:
        browser = Browser(server.url).sign_in(server.setup_path())
        gm = browser.campaign()
        styles = browser.get(gm.look().find(r'href="(/static/css/base\.\w+\.css)"'))
        assert "@font-face" in styles.text
        assert gm.turn("1 3 3").done
        assert "Undo turn 1" in gm.look().text
        assert "The Tin Heron" in browser.campaign(HAUL).look().text
        assert browser.get("/admin/").status == 200
        assert "Traceback" not in server.log
