"""Django's PostgreSQL backend, with a pool that gets over a restart of the database at once."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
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
