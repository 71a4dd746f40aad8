"""A drawn corridor that forks is several exits, which can pass through one door."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

_Key = TypeVar("_Key", bound=Hashable)
# The middle of each of its doors, and each of its bends.
_Path = Sequence[Sequence[int]]


def _points(*paths: _Path) -> set[tuple[int, ...]]:
    return {tuple(point) for path in paths for point in path}


def cleared_with(path: _Path, barred: Mapping[_Key, _Path], clear: Iterable[_Path]) -> list[_Key]:
    """Once `path` is found or opened: those `barred` by its door, and by no other."""
    before = _points(*clear)
    new = _points(path) - before
    return [key for key, each in barred.items() if set() < _points(each) - before <= new]
