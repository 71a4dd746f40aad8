import gzip
import sqlite3
from contextlib import closing

import pytest

from tests.hosting.make_release import PHONE_SESSION, RELEASES, environment
from tests.server import Server
from tests.wire import HAUL, Browser, Player


@pytest.mark.parametrize("release", sorted(path.name for path in RELEASES.iterdir()))
def test_a_database_from_a_release_opens_migrates_undoes_and_plays_on(release, tmp_path):
    with closing(sqlite3.connect(tmp_path / "grindstone.sqlite3")) as database:
        database.executescript(gzip.decompress((RELEASES / release).read_bytes()).decode())

    with Server(environment(tmp_path)) as server:
        browser = Browser(server.url).sign_in()
        stair, haul = browser.campaign(), browser.campaign(HAUL)
        phone = Player(
            Browser(server.url, cookies={"sessionid": PHONE_SESSION}),
            stair.home.replace("campaigns", "play"),
        )
        assert "Isolde" in phone.look("sheet/").text
        assert "The water is rising." in phone.look("journal/").text

        for turn in range(12, 1, -1):
            assert f'"Undo turn {turn}"' in stair.look("expedition/").text
            stair.undo("expedition/")
        stair.look()
        with phone.stream() as stream:
            assert stair.turn().done
            stream.wait_for(stair.revision())
        assert '"Undo turn 2"' in stair.look("expedition/").text

        assert "The long way home" in haul.look("crew/").text
        haul.undo("crew/")
        haul.do("crew/score/start/", name="A better idea", operation=1)
        haul.do("crew/score/end/", magnitude="minor", reduction=0)
        assert "The customs shed" in haul.look("journal/").text
        assert "Traceback" not in server.log
