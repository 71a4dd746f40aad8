"""Every public name, route, command and setting of a release keeps working."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.releases import interface

HERE = Path(__file__).parent
each_release = pytest.mark.parametrize(
    "stored", sorted(HERE.glob("*/interface.txt")), ids=lambda path: path.parent.name
)

WITHOUT_DJANGO = """
import sys
sys.modules["django"] = None
from tests.releases.interface import python_faults
print(*python_faults(sys.stdin), sep="\\n", end="")
"""


@each_release
def test_the_released_interface_still_holds(stored):
    lines, offered = stored.read_text().splitlines(), set(interface.other_lines())
    gone = [line for line in lines if not line.startswith("python ") and line not in offered]
    assert "\n".join(interface.python_faults(lines) + gone) == ""


@each_release
def test_the_engines_names_hold_without_django(stored):
    engine = [line for line in stored.read_text().splitlines() if " rules.engine" in line]
    assert engine
    command = [sys.executable, "-c", WITHOUT_DJANGO]
    faults = subprocess.check_output(
        command, input="\n".join(engine), text=True, cwd=HERE.parents[1]
    )
    assert faults == ""


@pytest.mark.parametrize(
    ("new", "holds"),
    [
        ("a b= :c", True),
        ("a= b= d= :c :e= **more", True),
        ("b= a :c", False),
        ("a b :c", False),
        ("a d= b= :c", False),
        ("a :b= :c", False),
        ("a b= :c :d", False),
        ("a b=", False),
    ],
)
def test_a_parameter_may_be_added_with_a_default_but_never_moved_or_dropped(new, holds):
    assert interface.accepts(["a", "b=", ":c"], new.split()) is holds
