"""Reads the environment variables, and says in one line what is wrong with a bad one."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in {"", "0", "false", "no", "off", "1", "true", "yes", "on"}:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in {"1", "true", "yes", "on"}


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
    return folder


def secret_key(folder: Path) -> str:
    if key := os.environ.get("GRINDSTONE_SECRET_KEY"):
        if len(key) < 50:
            raise ImproperlyConfigured("GRINDSTONE_SECRET_KEY must be 50 characters or more.")
        return key
    path = folder / "secret_key"
    try:
        with suppress(FileExistsError), path.open("x") as file:
            path.chmod(0o600)
            file.write(secrets.token_urlsafe(48))
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be used ({error.strerror}).") from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key will be made.")
    return key


def public_url() -> str:
    url = os.environ.get("GRINDSTONE_URL", "").strip().rstrip("/").lower()
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        bare = url == f"{parts.scheme}://{parts.netloc}"
        if bare and parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0:
            return url
    raise ImproperlyConfigured(
        f"GRINDSTONE_URL must look like https://games.example.org, with no path, not {url!r}."
    )


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "grindstone.sqlite3",
            "OPTIONS": {
                # A deferred transaction fails at once when it meets another writer.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    with suppress(ValueError):
        config: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
        if config["ENGINE"] == "django.db.backends.postgresql" and config["NAME"]:
            config.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 10, "timeout": 5}
            return config
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/name. Unset it to use SQLite."
    )
