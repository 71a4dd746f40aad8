"""Plays both samples for a while, and keeps the database for later releases to open.

Run `python -m tests.hosting.make_release` for each release, and commit what it writes.
"""

import gzip
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.server import Server
from tests.wire import HAUL, Browser

RELEASES = Path(__file__).parent / "releases"
# A session is signed with the key, so these two bring Isolde's phone back to its seat.
SECRET_KEY = "only for the databases that are kept in tests/hosting/releases"
PHONE_SESSION = "isoldesphone"


def environment(folder):
    return {"GRINDSTONE_DATA": folder, "GRINDSTONE_SECRET_KEY": SECRET_KEY, "DATABASE_URL": None}


def play_expedition(gm, phone):
    """Twelve turns, and a thirteenth that is undone."""
    isolde = phone.look("sheet/").find(r"characters/(\d+)/")
    phone.do(f"characters/{isolde}/adjust/", field="coins", by=37)
    gm.do("journal/note/", text="The water is rising.", public="on")
    gm.do("expedition/breather/", step="turn")
    for _ in range(12):
        gm.look()
        assert gm.turn().done
    gm.undo()


def play_crew(gm):
    """Two cycles, and the start of a third Score."""
    for score in ("The ice barge", "The customs shed"):
        gm.do("crew/score/start/", name=score, operation=1)
        gm.do("crew/score/friction/", reason="A jammed airlock", amount=2)
        gm.do("crew/score/end/", magnitude="major", reduction=0)
        gm.do("crew/settle/")
    gm.do("crew/score/start/", name="The long way home", operation=2)


def dump(database, phone):
    with closing(sqlite3.connect(database)) as connection:
        session = phone.browser.session
        connection.execute("DELETE FROM django_session WHERE session_key != ?", [session])
        lasting = "UPDATE django_session SET session_key = ?, expire_date = '2999-01-01 00:00:00'"
        connection.execute(lasting, [PHONE_SESSION])
        return "\n".join(connection.iterdump())


def main():
    with tempfile.TemporaryDirectory() as folder, Server(environment(folder)) as server:
        browser = Browser(server.url).sign_in(server.setup_path())
        phone = browser.campaign().seat("Isolde")
        play_expedition(browser.campaign(), phone)
        play_crew(browser.campaign(HAUL))
        sql = dump(Path(folder) / "grindstone.sqlite3", phone)
    path = RELEASES / f"{version('grindstone-tracker')}.sql.gz"
    path.write_bytes(gzip.compress(sql.encode()))
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
