"""A site as Markdown, which reads back as the same site."""

import re
from collections.abc import Iterator

from rules.engine.words import steps
from rules.importers import markup
from rules.importers.world import parts
from rules.importers.world.draft import ExitDraft, PlaceDraft, SiteDraft


def markdown(site: SiteDraft) -> str:
    blocks = [f"# {markup.to_markdown(site.name)}", f"Travel: by the {site.step}"]
    blocks += [_environment(site.environment), _words(site.notes)]
    ends = site.ends()
    for place in site.places:
        blocks += _place(place)
        lines = [
            _exit(way, to, label, way.origin == place.key) for way, to, label in ends[place.key]
        ]
        blocks.append(_list("Exits", lines) or "Exits: none")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _place(place: PlaceDraft) -> Iterator[str]:
    yield f"## {place.key}. {markup.to_markdown(place.name)}{' (safe)' * place.safe}"
    if place.point:
        yield f"<!-- map {' '.join(map(str, (*place.point, *place.shape)))} -->"
    if place.players:
        yield "\n".join(
            f"> {line}".rstrip() for line in ["[!read-aloud]", *place.players.splitlines()]
        )
    yield _words(place.gm)
    yield _environment(place.environment)
    for label in ("Creatures", "Traps", "Loot"):
        yield _list(label, getattr(place, label.lower()).splitlines())


def _environment(name: str) -> str:
    return name and f"Environment: {markup.to_markdown(name)}"


def _words(text: str) -> str:
    return "\n".join("\\" * parts.is_special(line) + line for line in text.splitlines())


def _list(label: str, lines: list[str]) -> str:
    return "\n".join([f"{label}:", *(f"- {line}" for line in lines)]) if lines else ""


def _exit(way: ExitDraft, to: str | None, label: str, is_first: bool) -> str:
    flags = [name for name in ("secret", "shut", "one_way") if getattr(way, name)]
    if way.step:
        flags.append(steps(way.steps, way.step))
    beyond = way.beyond and f"{way.beyond[0]} in {_quoted(way.beyond[1])}"
    words = [_quoted(label), "to", to or beyond or "outside"]
    if flags:
        words.append(f"({', '.join(flags).replace('_', '-')})")
    if way.path and is_first:
        words.append(f"<!-- path {' '.join(f'{x},{y}' for x, y in way.path)} -->")
    return " ".join(words)


def _quoted(text: str) -> str:
    return f"“{re.sub('[“”]', chr(34), text)}”"
