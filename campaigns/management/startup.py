"""What a server does before it serves. It can be killed anywhere, and run by several at once."""

import fcntl
import hashlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from campaigns import failures
from campaigns.actions.people.accounts import setup_token
from campaigns.backups import automatic
from campaigns.bulk.purging import purge_abandoned
from rules import seed
from rules.engine.errors import Refusal

# Any number will do, so long as every server uses the same.
ADVISORY_LOCK = int.from_bytes(b"grind")


def prepare(say: Callable[[str], None]) -> None:
    try:
        with _alone():
            with _one_transaction():
                _require_utf8()
                _migrate(say)
            purge_abandoned()
            _collect_static()
    except Error as error:
        raise CommandError(failures.describe(_first(error))) from error
    except Refusal as refusal:
        raise CommandError(f"The database was not upgraded. {refusal}") from refusal
    except OSError as error:
        reason = failures.reason(error)
        raise CommandError(
            f"{error.filename or 'The data folder'} cannot be written: {reason}"
        ) from error


def _first(error: BaseException) -> BaseException:
    """A migration that fails still runs its closing checks, and their error would hide its own."""
    while isinstance(error, transaction.TransactionManagementError) and error.__context__:
        error = error.__context__
    return error


def invite_first_gm(say: Callable[[str], None], address: str) -> None:
    if not User.objects.exists():
        link = address + reverse("setup", args=[setup_token()])
        say(f"\nOpen this link to make the first account:\n{link}\n")
    connection.close()


@contextmanager
def _alone() -> Iterator[None]:
    """Wait for any server that is preparing the same folder."""
    with (settings.DATA_DIR / "starting.lock").open("w") as file, closing(connection):
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def _one_transaction() -> Iterator[None]:
    """An upgrade happens whole or not at all, and one server at a time tries it."""
    # SQLite's migrations need foreign keys off, which cannot be done inside a transaction.
    # Each migration still checks them as it ends.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            # The transaction's lock: behind a pooler, a session's would outlive this process.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        yield


def _require_utf8() -> None:
    """In any other encoding, PostgreSQL starts well and then fails on the first curly quote."""
    if connection.vendor == "postgresql":
        encoding = connection.connection.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise CommandError(
                f"The database’s encoding is {encoding}, and Grindstone needs UTF8. Make one with "
                "`createdb --encoding=UTF8 --template=template0 NAME`, and name it in "
                "DATABASE_URL. To bring your games along, see docs/backup.md."
            )


def _migrate(say: Callable[[str], None]) -> None:
    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if unknown := [
        name for app, name in applied - graph.nodes.keys() if app in {"campaigns", "rules"}
    ]:
        raise CommandError(
            f"The database is from a newer Grindstone (it has the migration {max(unknown)}). "
            "Upgrade Grindstone, or restore a backup."
        )
    if not executor.migration_plan(graph.leaf_nodes()):
        # A version can ship new tables and no migration.
        seed.install(apps)
        return
    if applied:
        say(f"Upgrading the database. {automatic.before_upgrade()}")
    call_command("migrate", interactive=False, verbosity=0)


def _collect_static() -> None:
    """Only if something has changed: collecting rewrites files that another server is serving."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = settings.STATIC_ROOT / ".collected"
    if not (stamp.exists() and stamp.read_bytes() == digest.digest()):
        # With no stamp, the last run was cut short, and may have left half a file that looks new.
        cut_short = not stamp.exists()
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0, clear=cut_short)
        stamp.write_bytes(digest.digest())
