import pytest

from tests.campaigns.sites.helpers import BARROW, paste, place


@pytest.fixture
def table(cast):
    """At the Gatehouse of the Salt Barrow, which is safe."""
    paste(cast.stair, BARROW)
    cast.stair.do("start-at", place("1"))
    return cast.stair
