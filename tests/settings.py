"""The real settings, on a throwaway data folder."""

import gc
import os
import sys
import tempfile

# Without bytecode, each of the many processes that the tests start takes seconds longer.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Looking for cycles as often as Python does by default is a good part of a test's time.
gc.set_threshold(50_000, 20, 100)

_folder = tempfile.TemporaryDirectory(prefix="grindstone-tests-")
os.environ["GRINDSTONE_DATA"] = _folder.name
os.environ["GRINDSTONE_BACKUPS"] = "off"
for _name in ("URL", "LAN", "DEBUG", "SECRET_KEY", "PROXIES"):
    os.environ.pop(f"GRINDSTONE_{_name}", None)

from campaigns.site.settings import *  # noqa: E402, F403
from campaigns.site.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

if not os.environ.get("DATABASE_URL"):
    # A file, so that threads and the real server can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "grindstone.sqlite3")}

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
