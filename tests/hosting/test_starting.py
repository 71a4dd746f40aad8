import os
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing

import pytest
from django.core.management import CommandError

from campaigns.management import startup
from campaigns.management.commands import serve
from tests.server import GRINDSTONE, Server, database_of_tests, free_port, grindstone
from tests.wire import Browser


def refusal(environment, *options):
    """The one line with which `serve` stops."""
    result = grindstone(environment, "serve", "--port=0", *options)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


def query(database, sql):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GRINDSTONE_URL", "games.example.org"),
        ("GRINDSTONE_SECRET_KEY", "secret"),
        ("GRINDSTONE_DEBUG", "maybe"),
        ("DATABASE_URL", "mysql://127.0.0.1/grindstone"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(alone, name, value):
    assert f"{name} must" in refusal(alone | {name: value})


def test_a_taken_port_stops_the_start(alone):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} cannot be used" in refusal(alone, f"--port={port}")


def test_lan_does_not_start_beside_a_program_that_has_the_port_on_loopback(monkeypatch):
    create = socket.create_server

    def as_on_macos(address, **options):
        return create(("127.0.0.1", 0) if address[0] == "0.0.0.0" else address, **options)

    with create(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(socket, "create_server", as_on_macos)
        with pytest.raises(CommandError, match="cannot be used"):
            serve.listen(taken.getsockname()[1], lan=True)


def test_under_wsl_the_start_says_what_phones_need(db, monkeypatch, capsys):
    monkeypatch.setattr(startup, "invite_first_gm", lambda *args: None)
    monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    for lan in (False, True):
        serve.Command().announce(8000, lan)
        assert ("mirrored networking" in capsys.readouterr().out) == lan


def test_a_data_folder_that_cannot_be_written_stops_the_start(alone):
    # A file is in its way, which unlike a permission stops root too.
    alone["GRINDSTONE_DATA"].touch()
    assert "Set GRINDSTONE_DATA" in refusal(alone)


def test_an_unreachable_database_stops_any_command_with_the_reason_and_no_password(alone):
    port = free_port()
    away = alone | {"DATABASE_URL": f"postgres://gm:hunter2@127.0.0.1:{port}/grindstone"}
    (other,) = grindstone(away, "axes_reset").stderr.splitlines()
    for line in (refusal(away), other):
        assert f"port {port} failed" in line
        assert "hunter2" not in line


def test_a_database_file_that_is_no_database_stops_the_start(alone):
    alone["GRINDSTONE_DATA"].mkdir()
    (alone["GRINDSTONE_DATA"] / "grindstone.sqlite3").write_text("A shopping list.\n" * 100)
    assert "file is not a database" in refusal(alone)


def test_serve_can_be_repeated_and_backs_sqlite_up_before_a_migration(alone):
    folder = alone["GRINDSTONE_DATA"]
    with Server(alone) as server:
        gm = Browser(server.url).sign_in(server.setup_path()).campaign()
        server.stop()
        server.start()
        assert gm.look().status == 200
        assert server.log.count("/setup/") == 1
        assert not list(folder.glob("before-upgrade-*"))

        server.stop()
        assert grindstone(alone, "migrate", "axes", "zero").returncode == 0
        server.start()
        assert gm.turn().done
        (backup,) = folder.glob("before-upgrade-*.sqlite3")
        assert str(backup) in server.log

    assert query(backup, "SELECT username FROM auth_user") == [("gm",)]
    assert query(backup, "SELECT name FROM django_migrations WHERE app = 'axes'") == []

    newer = "INSERT INTO django_migrations VALUES (NULL, 'campaigns', '9999_later', '2099-01-01')"
    query(folder / "grindstone.sqlite3", newer)
    assert "from a newer Grindstone" in refusal(alone)


def test_two_servers_can_start_at_once_in_one_new_data_folder(alone):
    first, second = Server(alone), Server(alone)
    first.launch()
    try:
        with second:
            first.wait()
            assert first.setup_path() == second.setup_path()
            for server in (first, second):
                browser = Browser(server.url)
                styles = browser.get("/about/").find(r'href="(/static/css/base[^"]+)"')
                assert browser.get(styles).status == 200
                assert "Upgrading" not in server.log
    finally:
        first.stop()


@pytest.mark.parametrize(
    ("send", "sign"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP)],
    ids=["Ctrl-C", "a service manager", "closing the terminal"],
)
def test_the_server_stops_quietly_with_streams_open(server, gm, send, sign):
    with gm.stream(), gm.stream(), gm.stream():
        said = server.log
        send(server.process.pid, sign)
        assert server.process.wait(30) == 0
    assert server.log == said
    with pytest.raises(ProcessLookupError):
        os.killpg(server.process.pid, 0)


def test_under_nohup_the_server_outlives_its_terminal(transactional_db):
    with Server(database_of_tests(), command=["nohup", *GRINDSTONE]) as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(2)
        assert Browser(server.url).get("/health/").status == 200


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_the_bare_command_says_how_to_start(alone, arguments):
    result = grindstone(alone, *arguments)
    assert result.returncode == 0
    for expected in ("grindstone serve --lan", "changepassword", str(alone["GRINDSTONE_DATA"])):
        assert expected in result.stdout


def test_the_deployment_check_is_clean_given_only_the_public_address(alone):
    public = alone | {"GRINDSTONE_URL": "https://games.example.org"}
    result = grindstone(public, "check", "--deploy", "--fail-level=WARNING")
    assert (result.returncode, result.stderr) == (0, "")


class DevelopmentServer(Server):
    def arguments(self):
        return ["runserver", str(self.port)]


def test_runserver_sets_up_and_plays_a_turn(alone):
    with DevelopmentServer(alone) as server:
        gm = Browser(server.url).sign_in(server.setup_path()).campaign()
        assert gm.browser.get(gm.look().find(r'href="(/static/css/base.css)"')).status == 200
        assert gm.turn().done
        assert server.log.count(server.setup_path()) == 1
