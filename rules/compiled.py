"""For the few queries behind every tap, which take the ORM longer to write than to run.

This is the one place that reaches into Django's SQL compiler. Without the decorator each function
gives the same rows, only more slowly.
"""

from collections.abc import Callable, Hashable
from copy import copy
from functools import cache, wraps
from typing import Any, TypeVar, TypeVarTuple, cast

from django.db import connections
from django.db.models import BigIntegerField, Expression, QuerySet

_Row = TypeVar("_Row")
_Given = TypeVarTuple("_Given")


class _Blank(Expression):
    """Stays among the query's parameters, in the place of an argument."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def compiled(query: Callable[[*_Given], QuerySet[Any, _Row]]) -> Callable[[*_Given], list[_Row]]:
    """Keep the SQL of a function's query. Its rows still come from the database every time.

    The function may only filter by an argument that is an id or a token. It is run once for each
    value of any other argument, such as a model.
    """

    @cache
    def write(*shape: Hashable) -> tuple[QuerySet[Any, _Row], Any, str, tuple[Any, ...]]:
        blanks: Any = (_Blank(n) if each is None else each for n, each in enumerate(shape))
        rows = query(*blanks)
        compiler = rows.query.clone().get_compiler(rows.db)
        sql, params = compiler.as_sql()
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
        return list(rows)

    return cast(Callable[[*_Given], list[_Row]], run)
