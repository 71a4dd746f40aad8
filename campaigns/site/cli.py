"""The `grindstone` command: Django's management commands, with our settings."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")
    try:
        # Django would hold back a bad setting's error, and then print it as a traceback.
        from campaigns.site import settings  # noqa: F401
    except ImproperlyConfigured as error:
        sys.exit(f"Grindstone cannot start: {error}")
    execute_from_command_line()
