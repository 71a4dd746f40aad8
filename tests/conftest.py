from random import Random

import pytest
from django.apps import apps
from hypothesis import HealthCheck, settings

from rules import seed
from rules.models import Ruleset
from tests.cast import Cast

pytest.register_assert_rewrite("tests.browser.pages")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def shipped_library(request):
    """A test that commits empties the database after it, the migration's tables included."""
    if {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("db")
        if not Ruleset.objects.exists():
            seed.install(apps)


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """Whatever a test leaves to chance falls the same way on every run."""
    monkeypatch.setattr("campaigns.journal.game.RANDOM", Random(0))
