"""Django's PostgreSQL backend, which also gets over a restart at once and can prepare a query."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

from django.db.backends.postgresql import base, operations
from psycopg import OperationalError

# The connections that reach the server itself, and not a pooler such as PgBouncer.
_direct: WeakSet[Any] = WeakSet()


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        """psycopg keeps no text of a prepared query, which would be blank in Django's log."""
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    def get_new_connection(self, conn_params: Any) -> Any:
        """After a restart every idle connection is dead.

        Django's own health check finds them one by one, with a longer pause after each, and runs
        out of time before it reaches a live one.
        """
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:  # type: ignore[attr-defined]
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                pool.check()
                return super().get_new_connection(conn_params)
        return connection

    def _configure_connection(self, connection: Any) -> Any:
        """Django calls this once for each connection. A pooler greets with a made-up process id."""
        [pid] = connection.execute("SELECT pg_backend_pid()").fetchone()
        if pid == connection.info.backend_pid:
            _direct.add(connection)
        return super()._configure_connection(connection)  # type: ignore[misc]

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """The server keeps the plans of the queries within, and runs them quicker from then on.

        Not through a pooler, which may send the next query to a process that never saw them.
        """
        self.ensure_connection()
        connection = self.connection
        usual = connection.cursor_factory, connection.prepare_threshold
        if connection in _direct:
            connection.cursor_factory = base.ServerBindingCursor  # type: ignore[attr-defined]
            connection.prepare_threshold = 0
        try:
            yield
        finally:
            connection.cursor_factory, connection.prepare_threshold = usual
