"""Every route, command, flag and variable of a release keeps working."""

from pathlib import Path

import pytest

from tests.releases import interface

RELEASED = sorted(Path(__file__).parent.glob("*/interface.txt"))


@pytest.mark.parametrize("stored", RELEASED, ids=lambda path: path.parent.name)
def test_the_released_interface_still_holds(stored):
    assert set(stored.read_text().splitlines()) - set(interface.lines()) == set()
