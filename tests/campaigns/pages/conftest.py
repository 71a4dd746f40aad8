import pytest


@pytest.fixture
def table(cast):
    return cast.stair
