"""The journal retold as Markdown, to paste in a chat or a wiki."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from itertools import groupby
from operator import attrgetter

from django.db.models import QuerySet

from campaigns.models import Campaign, Entry, Event
from campaigns.presenters import player
from campaigns.presenters.sessions import sessions
from rules.engine.events import Kind
from rules.engine.words import count
from rules.importers.source import one_line

# A longer pause than this starts a new sitting. Midnight does not.
PAUSE = timedelta(hours=6)
# Fewer quiet turns than this between two events go unmentioned.
LULL = 3

# These are counted, and not told.
UNEVENTFUL = (Kind.QUIET, Kind.RESPITE)
# Their small print is part of the story: a reason, a complication, what is waiting.
DETAILED = (Kind.CREW, Kind.EXPEDITION, Kind.SPOOR, Kind.TABLE)

_MARKS = re.compile(r"[\\`*_\[\]<>|~#&$^{}]|(?<==)=|(?<=%)%|^[-+=:]")


@dataclass(frozen=True, slots=True)
class Beat:
    """One entry's part of the story."""

    at: datetime
    turn: int
    quiet_turns: int
    lines: tuple[str, ...]
    # 0 in a campaign that has never ended one.
    session: int = 0


def write(
    campaign: Campaign, title: str, entries: QuerySet[Entry], zone: tzinfo, *, secrets: bool
) -> str:
    """Without `secrets`, every word about an event comes by way of `player.lines`."""
    parts = [f"# {escape(campaign.name)}: {escape(title)}"]
    if secrets:
        parts.append("*The GM’s version, with secrets.*")
    sittings = _sittings(list(_beats(campaign, entries, secrets)))
    for beats in sittings:
        day = beats[0].at.astimezone(zone).date()
        session = f"Session {beats[0].session}, " if beats[0].session else ""
        parts += [f"## {session}{day:%A} {long_date(day)}", "\n".join(_bullets(beats))]
    return "\n\n".join(parts if sittings else [*parts, "Nothing happened."]) + "\n"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def escape(text: str) -> str:
    """One line that shows as it was typed, and pings nobody."""
    escaped = _MARKS.sub(r"\\\g<0>", one_line(text))
    escaped = re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", escaped)
    # A chat finds its mentions after it has read the backslashes, but not across this space.
    return escaped.replace("@", "@\N{ZERO WIDTH SPACE}")


def _beats(campaign: Campaign, entries: QuerySet[Entry], secrets: bool) -> Iterator[Beat]:
    standing = entries.filter(standing=True, kind__in=(Entry.Kind.EDIT, Entry.Kind.PLAY))
    by_id = {entry.pk: entry for entry in standing.defer("changes", "replay")}
    events = Event.objects.filter(entry__in=standing, routine=False).order_by("entry_id", "id")
    # A reveal says again what was a secret. This has each such text, and its last reveal.
    reveals = Event.objects.filter(entry__campaign=campaign, entry__standing=True, code="revealed")
    revealed = {
        str(values.get("reveals")): pk for pk, values in reveals.values_list("pk", "values")
    }
    told, numbered = set[str](), sessions(campaign)
    for entry_id, group in groupby(events.iterator(), attrgetter("entry_id")):
        # It was written, or redone, between the two queries.
        if (entry := by_id.get(entry_id)) is None:
            continue
        happened, lines = list(group), []
        for event in (each for each in happened if each.kind not in UNEVENTFUL):
            for text, detail in _words(event, secrets):
                if not event.public:
                    told.add(text)
                elif str(event.values.get("reveals")) in told:
                    continue
                # A Friction event is revealed by its roll, and its own line is not marked.
                is_told = event.kind == Kind.CREW and revealed.get(event.text, 0) > event.pk
                hidden = event.is_secret and not is_told
                lines.append(_line(event, text, detail, secrets and hidden))
        quiet = _quiet_turns(happened, eventful=bool(lines))
        if lines or quiet:
            turn = entry.turn if entry.kind == Entry.Kind.PLAY else 0
            session = numbered.number(entry_id) if numbered.ends else 0
            yield Beat(entry.at, turn, quiet, tuple(lines), session)


def _quiet_turns(events: list[Event], *, eventful: bool) -> int:
    """A Respite with nothing else to it is one more."""
    turns = 0
    for event in events:
        if event.kind == Kind.QUIET:
            number = event.values.get("turns")
            turns += number if isinstance(number, int) and number > 0 else 1
        elif event.kind == Kind.RESPITE and not eventful:
            turns += 1
    return turns


def _words(event: Event, secrets: bool) -> list[tuple[str, str]]:
    if secrets:
        return [(event.text, event.detail)]
    return [(line.text, line.detail) for line in player.lines([event])]


def _line(event: Event, text: str, detail: str, is_secret: bool) -> str:
    # Two spaces break the line, and the indent keeps a long note inside its bullet.
    line = "  \n  ".join(filter(None, map(escape, text.splitlines())))
    if event.code == "score.started":
        line = f"**{line}**"
    # A character's small print is only their dice.
    detailed = event.kind in DETAILED and not event.character_id
    asides = [escape(detail)] if detailed and detail.strip() else []
    if is_secret:
        asides.append("secret")
    return f"{line} *({' · '.join(asides)})*" if asides else line


def _sittings(beats: list[Beat]) -> list[list[Beat]]:
    sittings: list[list[Beat]] = []
    for beat in beats:
        last = sittings[-1][-1] if sittings else None
        if not last or beat.at - last.at > PAUSE or beat.session != last.session:
            sittings.append([])
        sittings[-1].append(beat)
    return sittings


def _bullets(beats: list[Beat]) -> Iterator[str]:
    quiet = 0
    for beat in beats:
        quiet += beat.quiet_turns
        if quiet and (beat.lines or beat is beats[-1]):
            if quiet >= LULL or not beat.lines:
                yield f"- *{count(quiet, 'quiet turn')}.*"
            quiet = 0
        if beat.turn and beat.lines:
            yield f"- **Turn {beat.turn}.** {' '.join(beat.lines)}"
        else:
            yield from (f"- {line}" for line in beat.lines)
