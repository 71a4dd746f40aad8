"""Copies the rows of the library and of the cast, which is many times quicker than making them."""

from copy import deepcopy
from random import Random
from unittest.mock import patch

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from campaigns import journal
from campaigns.models import Campaign
from rules.models import Ruleset
from tests.cast import Cast


class Understudy:
    def __init__(self):
        self._shipped = self._ids = self._rows = self._cookies = None

    def restock(self):
        """A test that commits empties the database after it, the shipped rows included.

        A server that then starts ships them again, but under other ids.
        """
        if self._shipped is None:
            self._shipped, self._ids = _read_rows(), [*Ruleset.objects.values_list("pk", flat=True)]
        elif not Ruleset.objects.filter(pk__in=self._ids).exists():
            _replace_rows(self._shipped)

    def cast(self):
        if self._rows is None:
            # With dice of its own, so that a test's dice fall the same whether or not it is first.
            with patch("campaigns.journal.game.RANDOM", Random(0)):
                self._cookies = Cast().client.cookies
            held = _read_rows().items()
            self._rows = {table: rows for table, rows in held if rows != self._shipped[table]}
        _replace_rows(self._rows)
        # What is drawn is kept by these times, and must not pass from one test to the next.
        Campaign.objects.update(changed_at=timezone.now(), **journal.all_changed())
        cast, client = Cast.__new__(Cast), Client()
        client.cookies = deepcopy(self._cookies)
        cast.take_places(client, User.objects.get())
        return cast


def _read_rows():
    with connection.cursor() as cursor:
        return {
            table: cursor.execute(f'SELECT * FROM "{table}"').fetchall()
            for table in connection.introspection.django_table_names()
        }


@transaction.atomic
def _replace_rows(tables):
    with connection.cursor() as cursor:
        for table, rows in tables.items():
            cursor.execute(f'DELETE FROM "{table}"')
            if rows:
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f'INSERT INTO "{table}" VALUES ({places})', rows)
