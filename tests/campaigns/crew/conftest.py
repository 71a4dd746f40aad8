import pytest

from tests.campaigns.helpers import start_score


@pytest.fixture
def table(cast):
    return cast.haul


@pytest.fixture
def score(table):
    """Okonkwo has 3 stress, Vega 5 and a trauma, and Sable 1 and level 2 harm."""
    start_score(table)
    return table
