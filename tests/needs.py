import os

import pytest


def require(program, advice):
    """A test whose program is missing skips. In CI it fails."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
