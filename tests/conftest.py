from random import Random

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from tests.saved_rows import Understudy

pytest.register_assert_rewrite("tests.browser.pages")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """On SQLite each process has its own data folder, where its servers expect the usual name."""
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(autouse=True)
def shipped_library(request, understudy):
    if {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("db")
        understudy.restock()
    # The cast replaces whole tables, so it must come before any other fixture's rows.
    if "cast" in request.fixturenames:
        request.getfixturevalue("cast")


@pytest.fixture(scope="session")
def understudy():
    return Understudy()


@pytest.fixture
def cast(db, understudy):
    return understudy.cast()


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """Whatever a test leaves to chance falls the same way on every run."""
    monkeypatch.setattr("campaigns.journal.game.RANDOM", Random(0))
