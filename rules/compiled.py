"""For the few queries behind every tap, which take the ORM longer to write than to run.

This is the one place that reaches into Django's SQL compiler. Each docstring gives the plain ORM
call that does the same, only more slowly.
"""

from collections.abc import Callable, Hashable, Mapping
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from functools import cache, wraps
from typing import Any, TypeVar, TypeVarTuple, cast

from django.db import connection, connections
from django.db.models import BigIntegerField, Expression, Model, QuerySet

_Row = TypeVar("_Row")
_Given = TypeVarTuple("_Given")


class _Blank(Expression):
    """Stays among the query's parameters, in the place of an argument."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def _preparing() -> AbstractContextManager[None]:
    """PostgreSQL takes longer to plan these queries than to run them. Only its backend has this."""
    return getattr(connection, "preparing", nullcontext)()


def compiled(query: Callable[[*_Given], QuerySet[Any, _Row]]) -> Callable[[*_Given], list[_Row]]:
    """`list(query(…))`, with its SQL kept. The rows come from the database every time.

    The function may only filter by an argument that is an id or a token. It is run once for each
    value of any other argument, such as a model.
    """

    @cache
    def write(*shape: Hashable) -> tuple[QuerySet[Any, _Row], Any, str, tuple[Any, ...]]:
        blanks: Any = (_Blank(n) if each is None else each for n, each in enumerate(shape))
        rows = query(*blanks)
        compiler: Any = rows.query.clone().get_compiler(rows.db)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([each for each, *_ in compiler.select])
        compiler.get_converters = lambda columns: converters
        return rows, compiler, sql, params

    @wraps(query)
    def run(*given: Any) -> list[_Row]:
        # An address can hold a larger id than SQLite can be asked about.
        if any(isinstance(each, int) and abs(each) > BigIntegerField.MAX_BIGINT for each in given):
            return []
        shape = (None if isinstance(each, int | str) else each for each in given)
        rows, compiler, sql, params = write(*shape)
        filled = [given[each.place] if isinstance(each, _Blank) else each for each in params]
        # Threads share what is kept, and each has a connection of its own.
        rows, compiler = rows.all(), copy(compiler)
        compiler.connection, compiler.as_sql = connections[rows.db], lambda: (sql, filled)
        rows.query.get_compiler = lambda *args, **kwargs: compiler  # type: ignore[method-assign]
        # The best way to the latest few rows depends on the campaign, so that plan is not kept.
        with nullcontext() if rows.query.is_sliced else _preparing():
            return list(rows)

    return cast(Callable[[*_Given], list[_Row]], run)


def update(row: Model, values: Mapping[str, Any], **still: Any) -> bool:
    """`filter(pk=row.pk, **still).update(**values)`, for plain values. False if no row matched."""
    meta, quote, where = row._meta, connection.ops.quote_name, {"id": row.pk, **still}
    fields: list[Any] = [meta.get_field(name) for name in (*values, *where)]
    terms = [f"{quote(field.column)} = %s" for field in fields]
    changes, tests = ", ".join(terms[: len(values)]), " AND ".join(terms[len(values) :])
    given = zip(fields, (*values.values(), *where.values()), strict=True)
    with _preparing(), connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {quote(meta.db_table)} SET {changes} WHERE {tests}",
            [field.get_db_prep_save(value, connection) for field, value in given],
        )
        return bool(cursor.rowcount)
