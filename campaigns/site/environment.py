"""Reads the environment variables, and says in one line what is wrong with a bad one."""

import fcntl
import os
import re
import secrets
import tempfile
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[1-9][0-9]{0,4})?")
_ON, _OFF = {"1", "true", "yes", "on"}, {"0", "false", "no", "off"}
_USUAL_PORTS = {"http": ":80", "https": ":443"}


_POSTGRESQL = {
    # Each of `threads` keeps its connection, and makes a new one after the database's restart.
    "CONN_MAX_AGE": None,
    "CONN_HEALTH_CHECKS": True,
    # A pooler such as PgBouncer may send the next fetch to a process that has no such cursor.
    "DISABLE_SERVER_SIDE_CURSORS": True,
}


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in {"", *_ON, *_OFF}:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in _ON


def data_folder() -> Path:
    chosen = os.environ.get("GRINDSTONE_DATA") or platformdirs.user_data_dir("grindstone")
    folder = Path(chosen).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"the data folder {folder} cannot be written ({error.strerror}). "
            "Set GRINDSTONE_DATA to one that can."
        ) from error
    _keep_private(folder)
    return folder


def _keep_private(folder: Path) -> None:
    """The folder itself may hold other things, and be shared, so only our own files are closed."""
    for pattern in ("grindstone.sqlite3*", "before-upgrade-*", "backups", "secret_key"):
        for path in folder.glob(pattern):
            # It may be another user's, or gone by now, or on a disk that has no permissions.
            with suppress(OSError):
                if (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)


def backup_folder(data: Path) -> Path | None:
    chosen = os.environ.get("GRINDSTONE_BACKUPS", "").strip()
    if chosen.lower() in _OFF:
        return None
    if not chosen or chosen.lower() in _ON:
        return data / "backups"
    # Not from the working directory, which a server leaves.
    return data / Path(chosen).expanduser()


def proxies() -> list[IPv4Network | IPv6Network]:
    """Whose X-Forwarded headers are believed."""
    named = os.environ.get("GRINDSTONE_PROXIES", "").replace(",", " ").split()
    if not named and public_url():
        named = ["127.0.0.0/8", "::1"]
        # Published on the host's loopback alone, a container is reached only from the host, but
        # by way of Docker's own network.
        if flag("GRINDSTONE_CONTAINER") and os.environ.get("GRINDSTONE_BIND") == "127.0.0.1":
            named += ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"]
    try:
        return [ip_network(each, strict=False) for each in named]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"GRINDSTONE_PROXIES must be addresses, such as 10.0.0.5, 172.18.0.0/16: {error}."
        ) from error


def secret_key(folder: Path) -> str:
    if key := os.environ.get("GRINDSTONE_SECRET_KEY"):
        if len(key) < 50 or len(set(key)) < 5:
            raise ImproperlyConfigured(
                "GRINDSTONE_SECRET_KEY must be 50 or more random characters."
            )
        return key
    path = folder / "secret_key"
    try:
        with open(path, "a+b", opener=partial(os.open, mode=0o600)) as file:
            # Two servers that start at once must end up with the same key.
            fcntl.flock(file, fcntl.LOCK_EX)
            if not file.seek(0, os.SEEK_END):
                file.write(secrets.token_urlsafe(48).encode())
            file.seek(0)
            kept = file.read().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be used ({error.strerror}).") from error
    if len(kept) < 50 or not kept.isascii():
        raise ImproperlyConfigured(f"{path} is damaged. Delete it, and a new key will be made.")
    return kept.decode()


def public_url() -> str:
    url = os.environ.get("GRINDSTONE_URL", "").strip().rstrip("/").lower()
    if not url:
        return ""
    if match := _ORIGIN.fullmatch(url):
        # A browser leaves the usual port out of the origin that it sends.
        return url.removesuffix(_USUAL_PORTS[match[1]])
    raise ImproperlyConfigured(
        f"GRINDSTONE_URL must look like https://games.example.org, with no path, not {url!r}."
    )


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "grindstone.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction fails at once when it meets another writer.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    with suppress(ValueError):
        config: dict[str, Any] = dict(dj_database_url.parse(url))
        if config["ENGINE"] == "django.db.backends.postgresql" and config["NAME"]:
            config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
            return config | _POSTGRESQL
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/name. If the password has "
        "signs such as / # ? or @, leave it out and set PGPASSWORD. For SQLite, unset DATABASE_URL."
    )
