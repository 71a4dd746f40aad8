from typing import Any

from django.apps import apps
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from rules import seed


class Command(migrate.Command):
    help = "Bring the database up to date, and then the shared library."

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        if not (options["plan"] or options["check_unapplied"] or _is_behind()):
            seed.install(apps)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # A server runs them all in one transaction, and PostgreSQL alters no table while checks
        # of an earlier migration's rows are waiting.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes("rules")))
