import runpy
from types import SimpleNamespace

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns import addresses
from campaigns.site import environment
from campaigns.site import settings as real

HOSTING = ("ALLOWED_HOSTS", "PUBLIC_URL", "ON_LAN", "IN_CONTAINER", "PROXIES")


@pytest.fixture
def hosted(monkeypatch, settings):
    """Take the settings that an environment gives, on a machine with one network card."""
    cards = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.1.20"}.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: cards)

    def apply(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"GRINDSTONE_{name}", value)
        loaded = runpy.run_path(real.__file__)
        for name in HOSTING:
            setattr(settings, name, loaded[name])

    return apply


@pytest.mark.parametrize(
    ("variables", "answered"),
    [
        ({}, {"localhost"}),
        ({"LAN": "1"}, {"localhost", "192.168.1.20", "games.example.org"}),
        ({"LAN": "1", "URL": "http://games.example.org"}, {"localhost", "games.example.org"}),
    ],
)
def test_the_server_answers_only_to_the_names_that_it_was_started_for(
    hosted, client, db, variables, answered
):
    hosted(**variables)
    for name in ("localhost", "192.168.1.20", "games.example.org"):
        response = client.get("/health/", headers={"Host": f"{name}:8000"})
        assert response.status_code == (200 if name in answered else 400)


@pytest.mark.parametrize(
    ("variables", "host", "origins"),
    [
        ({}, "localhost:8000", []),
        ({"LAN": "1"}, "localhost:8000", ["http://192.168.1.20:8000", "http://172.17.0.1:8000"]),
        ({"LAN": "1", "CONTAINER": "1"}, "localhost:8000", []),
        ({"LAN": "1", "CONTAINER": "1"}, "attic.local:9000", ["http://attic.local:9000"]),
        ({"CONTAINER": "1", "URL": "http://attic.local"}, "localhost", ["http://attic.local"]),
    ],
)
def test_an_invite_link_has_an_address_that_phones_can_reach(hosted, rf, variables, host, origins):
    hosted(**variables)
    assert addresses.origins(rf.get("/", headers={"Host": host})) == origins


HTTPS = {"URL": "https://games.example.org"}
COMPOSE = HTTPS | {"CONTAINER": "1"}


@pytest.mark.parametrize(
    ("variables", "peer", "believed"),
    [
        ({}, "127.0.0.1", False),
        ({"URL": "http://attic.local"}, "192.168.1.7", False),
        ({"URL": "http://attic.local"}, "127.0.0.1", True),
        (HTTPS, "127.0.0.1", True),
        (HTTPS, "192.168.1.7", False),
        (HTTPS | {"BIND": "127.0.0.1"}, "192.168.1.7", False),
        (COMPOSE | {"BIND": "0.0.0.0"}, "172.18.0.1", False),
        (COMPOSE | {"BIND": "127.0.0.1"}, "172.18.0.1", True),
        (HTTPS | {"PROXIES": "10.0.0.5, 10.1.0.0/16"}, "10.1.2.3", True),
        (HTTPS | {"PROXIES": "10.0.0.5, 10.1.0.0/16"}, "10.0.0.6", False),
    ],
)
def test_only_the_proxy_is_believed_about_who_is_signing_in(hosted, rf, variables, peer, believed):
    hosted(**variables)
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": "10.0.0.1, 203.0.113.9"})
    assert addresses.client_address(request) == ("203.0.113.9" if believed else peer)


def test_a_stranger_who_claims_https_is_refused_and_the_setting_is_named(
    hosted, settings, client, db
):
    hosted(**HTTPS)
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    headers = {"X-Forwarded-Proto": "https", "Host": "games.example.org"}
    assert client.get("/about/", headers=headers).status_code == 200
    refused = client.get("/about/", headers=headers, REMOTE_ADDR="172.18.0.1")
    assert refused.status_code == 403
    assert "172.18.0.1" in refused.text
    assert "GRINDSTONE_PROXIES" in refused.text


def test_a_proxy_named_by_anything_but_its_address_is_refused(hosted):
    with pytest.raises(ImproperlyConfigured, match="GRINDSTONE_PROXIES must be addresses"):
        hosted(PROXIES="nginx")


def test_each_install_has_cookie_names_of_its_own(monkeypatch):
    def names(key):
        monkeypatch.setenv("GRINDSTONE_SECRET_KEY", key * 10)
        loaded = runpy.run_path(real.__file__)
        return {loaded["SESSION_COOKIE_NAME"], loaded["CSRF_COOKIE_NAME"]}

    assert names("one install") == names("one install")
    assert not names("one install") & names("another")


def test_our_files_in_a_folder_that_others_can_read_are_closed_to_them(monkeypatch, tmp_path):
    ours = [f"grindstone.sqlite3{end}" for end in ("", "-wal", "-shm")]
    ours += ["secret_key", "before-upgrade-1.sqlite3", "backups"]
    for name in (*ours, "shopping.txt"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    monkeypatch.setenv("GRINDSTONE_DATA", str(tmp_path))
    environment.data_folder()
    closed = [path.name for path in tmp_path.iterdir() if path.stat().st_mode & 0o777 == 0o600]
    assert sorted(closed) == sorted(ours)


@pytest.mark.parametrize("typed", [" HTTPS://Games.example.org/", "https://games.example.org:443"])
def test_the_public_address_is_read_as_a_browser_would_send_it(monkeypatch, typed):
    monkeypatch.setenv("GRINDSTONE_URL", typed)
    assert environment.public_url() == "https://games.example.org"


@pytest.mark.parametrize(
    "typed",
    ["https://example.org/games", "https://gm@example.org", "https://my games.org", "https://"],
)
def test_a_public_address_that_is_more_or_less_than_an_origin_is_refused(monkeypatch, typed):
    monkeypatch.setenv("GRINDSTONE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="GRINDSTONE_URL must look like"):
        environment.public_url()


def test_a_database_password_with_signs_is_percent_encoded_or_gets_advice(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://gm:a%2Fb%23c%40d@db/grindstone")
    assert environment.database(tmp_path)["PASSWORD"] == "a/b#c@d"
    monkeypatch.setenv("DATABASE_URL", "postgres://gm:a/b#c@d@db/grindstone")
    with pytest.raises(ImproperlyConfigured, match="set PGPASSWORD"):
        environment.database(tmp_path)


def test_the_secret_key_is_made_once_and_only_its_owner_can_read_it(tmp_path):
    assert environment.secret_key(tmp_path) == environment.secret_key(tmp_path)
    assert (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600
