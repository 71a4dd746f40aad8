"""Long work runs in a process of its own.

In a thread it would hold Python's interpreter lock, for which every other request must wait after
each query. The server would also keep the memory that it took.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any, ParamSpec, TypeVar

import django
from django.conf import settings
from django.db import Error, connection

from rules.engine.errors import Refusal

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_one_at_a_time = Lock()


def run(
    is_long: bool,
    work: Callable[Arguments, Result],
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Result:
    """Call a module's function, and wait for what it returns or raises."""
    # Another process could not see what this transaction has written.
    if not is_long or connection.in_atomic_block:
        return work(*args, **kwargs)
    ours = {
        "DJANGO_SETTINGS_MODULE": "campaigns.site.settings",
        "GRINDSTONE_DATA": str(settings.DATA_DIR),
    }
    with _one_at_a_time:
        ended = subprocess.run(
            [sys.executable, "-m", __name__],
            input=pickle.dumps(connection.settings_dict) + pickle.dumps((work, args, kwargs)),
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            env=os.environ | ours,
        )
    if ended.returncode == -signal.SIGKILL:
        raise Refusal("The server stopped this before it was done. It may be short of memory.")
    ended.check_returncode()
    result: Result
    result, error, cause = pickle.loads(ended.stdout)
    if error:
        raise error from cause
    return result


def _work() -> tuple[Any, BaseException | None, BaseException | None]:
    settings.DATABASES["default"] = database = pickle.load(sys.stdin.buffer)
    database["OPTIONS"].pop("pool", None)
    django.setup()
    work, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        return work(*args, **kwargs), None, None
    except (Refusal, Error, OSError) as error:
        # The driver's own error tells a full disk from a lost database.
        return None, error, error.__cause__


def _search_once(phase: str, collection: dict[str, int]) -> None:
    """Leave what outlives a full search for garbage out of the next.

    A search of all the rows takes a fifth of a second, which every other writer would wait for.
    """
    if phase == "stop" and collection["generation"] == 2:
        gc.freeze()


if __name__ == "__main__":
    gc.callbacks.append(_search_once)
    pickle.dump(_work(), sys.stdout.buffer)
