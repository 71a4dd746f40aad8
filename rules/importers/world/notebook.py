"""A folder of Markdown notes, as Obsidian keeps it, read as pages and written from them."""

import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from rules.engine.errors import Refusal
from rules.engine.library.links import key
from rules.engine.world import writing
from rules.importers import pictures, source
from rules.importers.pictures import Prepared
from rules.importers.world import uploads

_NOTES = (".md", ".markdown", ".txt")
_FRONT_MATTER = re.compile(r"\A---[ \t]*+\n((?:[\w\"' \t#-].*+\n|\n)*?)---[ \t]*+(?:\n|\Z)")
_PROPERTY = re.compile(r"(?m)^([\w -]++):(.*+(?>(?:\n[ \t-].*+)*))\n?")
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]\n]{0,300}+)\]\(<?([^()<>\n:]{1,300}+)>?\)")
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|#^]|^\.')


class PageDraft(NamedTuple):
    name: str
    text: str
    tags: str = ""


@dataclass
class Notebook:
    pages: list[PageDraft] = field(default_factory=list)
    pictures: dict[str, Prepared] = field(default_factory=dict)
    # Each file that is not imported, with the reason.
    left_out: list[str] = field(default_factory=list)


def read(files: list[tuple[str, bytes]]) -> Notebook:
    """Only the pictures that a note shows are taken."""
    found, book = uploads.unpacked(files), Notebook()
    notes = [path for path in found if path.suffix.lower() in _NOTES]
    if len(notes) > writing.MAX_PAGES:
        raise Refusal(f"There are {len(notes):,} notes here. A campaign has 5,000 pages at most.")
    drafts = {}
    for path in notes:
        try:
            drafts[path] = _page(path, found[path])
        except Refusal as refusal:
            book.left_out.append(f"{path}: {refusal}")
    if not drafts:
        raise Refusal(next(iter(book.left_out), "There is no Markdown file here."))
    if sum(len(each.text) for each in drafts.values()) > writing.MAX_ALL_TEXT:
        raise Refusal("These notes have more than 20 million characters, a campaign’s most.")
    links = _Links(found, drafts, book)
    book.pages = [each._replace(text=links.rewrite(each.text)) for each in drafts.values()]
    for path in sorted(found.keys() - {*notes, *links.shown}):
        is_picture = path.suffix.lower() in pictures.SUFFIXES
        why = "No note shows it." if is_picture else "It is not a note, or a PNG, JPEG or WebP."
        book.left_out.append(f"{path}: {why}")
    return book


def _page(path: PurePosixPath, data: bytes) -> PageDraft:
    text = source.decode(data).replace("\r\n", "\n").replace("\x00", " ")
    front, properties = _FRONT_MATTER.match(text), dict[str, str]()
    if front and (properties := {n.lower(): v for n, v in _PROPERTY.findall(front[1])}):
        text = text[front.end() :]
    title = _unquoted(properties.pop("title", "")) or path.stem
    listed = re.sub(r"[\[\]\"']|\n[ \t]*+- ", ",", properties.pop("tags", ""))
    if properties:
        # They are kept as a comment, since they may hold what players must not know.
        others = "\n".join(f"{name}:{value}" for name, value in properties.items())
        text = f"{text.rstrip()}\n\n%%\n{others.replace('%%', '%')}\n%%"
    if len(text := text.strip()) > writing.MAX_TEXT:
        raise Refusal(f"It has more than {writing.MAX_TEXT:,} characters.")
    name = writing.as_title(source.printable(title))[: writing.MAX_TITLE].strip()
    tags = ", ".join(writing.tags(listed))[: writing.MAX_TAGS]
    return PageDraft(name or "Untitled", text, tags)


def _unquoted(value: str) -> str:
    with suppress(ValueError):
        if value.strip().startswith('"'):
            return str(json.loads(value))
    return value.strip().strip("'")


class _Links:
    """Turns links to files into links to titles, and takes the pictures that they show."""

    def __init__(
        self,
        files: Mapping[PurePosixPath, bytes],
        drafts: Mapping[PurePosixPath, PageDraft],
        book: Notebook,
    ) -> None:
        self.files, self.drafts, self.book = files, drafts, book
        self.shown: dict[PurePosixPath, str | None] = {}
        # A link gives as much of the end of a path as it needs.
        self.paths: dict[str, PurePosixPath] = {}
        for path in sorted(files, key=lambda each: len(each.parts)):
            parts = (path.with_suffix("") if path in drafts else path).parts
            for start in range(-min(len(parts), 10), 0):
                self.paths.setdefault(key("/".join(parts[start:])), path)

    def rewrite(self, text: str) -> str:
        return writing.relinked(_MARKDOWN_LINK.sub(self._as_wiki_link, text), self._name)

    def _as_wiki_link(self, link: re.Match[str]) -> str:
        target = writing.name_in(unquote(link[2].partition(' "')[0]))
        if not self._find(target):
            return link[0]
        label = link[1] and f"|{link[1]}"
        return f"{'!' * link[0].startswith('!')}[[{target}{label}]]"

    def _find(self, name: str) -> PurePosixPath | None:
        return self.paths.get(key(name.lstrip("./")))

    def _name(self, name: str) -> str | None:
        if (path := self._find(name)) is None:
            return None
        if path in self.drafts:
            title = self.drafts[path].name
            return title if key(title) != key(name) else None
        if path.suffix.lower() in pictures.SUFFIXES and path not in self.shown:
            self.shown[path] = self._take(path)
        return self.shown.get(path)

    def _take(self, path: PurePosixPath) -> str | None:
        try:
            picture = pictures.prepare(self.files[path])
        except Refusal as refusal:
            self.book.left_out.append(f"{path}: {refusal}")
            return None
        self.book.pictures[picture.name] = picture
        return picture.name


def write(pages: list[PageDraft], shown: Iterable[tuple[str, bytes]]) -> bytes:
    """A zip that reads back as the same pages."""
    stems, taken = [], set[str]()
    for page in pages:
        plain = stem = _NOT_IN_FILE_NAMES.sub("-", page.name)[:60].strip()
        while key(stem) in taken:
            stem = f"{plain} {len(taken)}" if stem == plain else f"{stem}-"
        taken.add(key(stem))
        stems.append(stem)
    renamed = {key(page.name): stem for page, stem in zip(pages[::-1], stems[::-1], strict=True)}

    def file_name(name: str) -> str | None:
        stem = renamed.get(key(name))
        return stem if stem and key(stem) != key(name) else None

    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for page, stem in zip(pages, stems, strict=True):
            text = writing.relinked(page.text, file_name)
            archive.writestr(f"{stem}.md", f"{_front_matter(page, stem)}{text}\n")
        for name, data in shown:
            archive.writestr(f"pictures/{name}", data, zipfile.ZIP_STORED)
    return file.getvalue()


def _front_matter(page: PageDraft, stem: str) -> str:
    properties: dict[str, object] = {"tags": writing.tags(page.tags)} if page.tags else {}
    if stem != page.name or page.text.startswith("---"):
        properties["title"] = page.name
    lines = [f"{name}: {json.dumps(each, ensure_ascii=False)}" for name, each in properties.items()]
    return "\n".join(["---", *lines, "---\n"]) if lines else ""
