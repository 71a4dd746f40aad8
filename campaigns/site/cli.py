"""The `grindstone` command: Django's management commands, with our settings."""

import gc
import os
import sys
from importlib import import_module
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError

from campaigns import failures

USAGE = """\
Grindstone tracks tabletop campaigns that run on friction.

  grindstone serve --lan    Start the server, for this machine and the phones on its network.

Commands:
{commands}

`grindstone COMMAND --help` explains one, and `grindstone help` lists Django's as well.
The data folder is {folder} (set GRINDSTONE_DATA to move it)."""

BORROWED = {
    "changepassword": "Give an account a new password.",
    "axes_reset": "Lift the locks that failed sign-ins have set.",
}


def main() -> None:
    # Loading and migrating make many objects that last, and Python would search them too often.
    gc.set_threshold(50_000)
    # The database and all else that a command makes are for this user alone.
    os.umask(0o077)
    command = sys.argv[1] if sys.argv[1:] else "--help"
    if command == "runserver":
        os.environ.setdefault("GRINDSTONE_DEBUG", "1")
    try:
        configure()
        if command in {"-h", "--help"}:
            print(usage())
        elif command in {"version", "--version"}:
            print(f"Grindstone {version('grindstone-tracker')}")
        else:
            execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(f"Grindstone cannot start: {error}")
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(failures.describe(error))
    except KeyboardInterrupt:
        sys.exit(130)


def configure() -> None:
    """Load the settings now. Django would hold back their error, and then print a traceback."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")
    import_module("campaigns.site.settings")


def usage() -> str:
    django.setup()
    ours = {
        name: load_command_class(app, name).help.partition(". ")[0].rstrip(".") + "."
        for name, app in sorted(get_commands().items())
        if app in {"campaigns", "rules"}
    }
    commands = "\n".join(f"  {name:16}{text}" for name, text in (ours | BORROWED).items())
    return USAGE.format(commands=commands, folder=settings.DATA_DIR)


if __name__ == "__main__":
    main()
