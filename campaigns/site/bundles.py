"""Serves a folder of styles or scripts as one file, so that a phone's first load stays short."""

import re
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage

# Each is the files of the folder of the same name, in the order of their names.
_BUNDLES = ("css/base.css", "js/table.js")
_COMMENT_LINES = re.compile(r"^[ \t]*+(//.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


class BundleFinder(BaseFinder):
    def __init__(self) -> None:
        self._folder = settings.DATA_DIR / "bundles"

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        found = [self._build(path)] if path in _BUNDLES else []
        return found[0] if found and not find_all else found

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        for name in _BUNDLES:
            self._build(name)
            yield name, FileSystemStorage(self._folder)

    def _build(self, name: str) -> str:
        path = settings.ASSETS_DIR / "static" / name
        parts = sorted(path.with_suffix("").glob(f"[!.]*{path.suffix}"))
        lines = (line for part in parts for line in part.read_text("utf-8").splitlines())
        text = _COMMENT_LINES.sub("", "".join(f"{line}\n" for line in lines))
        built = self._folder / name
        # Left alone if it is the same, since `collectstatic` goes by a file's time.
        if not (built.exists() and built.read_bytes() == text.encode()):
            built.parent.mkdir(parents=True, exist_ok=True)
            built.write_text(text, "utf-8")
        return str(built)
