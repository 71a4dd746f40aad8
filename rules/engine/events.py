"""What happened: as data, and told in a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from string import Formatter
from typing import Any

from rules.engine.words import listed, sentence


class Kind(StrEnum):
    QUIET = "quiet"
    RESPITE = "respite"
    GRIND = "grind"
    INVENTORY = "inventory"
    ENVIRONMENT = "environment"
    SPOOR = "spoor"
    ENCOUNTER = "encounter"
    FIGHT = "fight"
    ROLL = "roll"
    REPAIR = "repair"
    BREATHER = "breather"
    TIMER = "timer"
    TABLE = "table"
    GEAR = "gear"
    CHARACTER = "character"
    EXPEDITION = "expedition"
    CREW = "crew"
    WORLD = "world"
    NOTE = "note"
    CAMPAIGN = "campaign"
    UNDO = "undo"


# What an expedition or a crew brings about, as against looking after a sheet or the campaign.
PLAYED = frozenset(
    {
        *(Kind.QUIET, Kind.RESPITE, Kind.GRIND, Kind.INVENTORY, Kind.ENVIRONMENT, Kind.SPOOR),
        *(Kind.ENCOUNTER, Kind.BREATHER, Kind.EXPEDITION, Kind.FIGHT, Kind.CREW),
    }
)


class Tone(StrEnum):
    PLAIN = "plain"
    HARM = "harm"
    CALM = "calm"


@dataclass(frozen=True, slots=True)
class Who:
    """A character, as an event names them."""

    id: int
    name: str


@dataclass(frozen=True, slots=True)
class What:
    """An item, as an event names it. With no owner, nobody carries it."""

    id: int
    name: str
    owner: Who | None = None


@dataclass(frozen=True, slots=True)
class Event:
    """`text` is the sentence and `detail` the roll behind it.

    Players see both only if the event is `public`. Otherwise they see `cover`, if there is one,
    until the GM reveals the text. The detail of a secret is never revealed.
    """

    kind: Kind
    text: str
    detail: str = ""
    tone: Tone = Tone.PLAIN
    public: bool = False
    cover: str = ""
    character_id: int | None = None
    item_id: int | None = None
    # The scope of the rolls behind it, for an event that the GM can change.
    key: str = ""
    # It only keeps the books, so a recap leaves it out.
    routine: bool = False
    # What happened, such as "item.damaged", and the names and numbers in the sentence.
    code: str = ""
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)
    # The sentence as its own character's player is told it, where that differs.
    yours: str = ""
    # Everyone and everything that it involves, besides `character_id` and `item_id`.
    others: tuple[Who | What, ...] = ()
    # More small print, for the GM alone even where the rest is public.
    aside: str = ""


def say(
    kind: Kind,
    code: str,
    wording: str,
    /,
    *,
    public: bool,
    detail: str = "",
    tone: Tone = Tone.PLAIN,
    cover: str = "",
    routine: bool = False,
    key: str = "",
    aside: str = "",
    **values: Any,
) -> Event:
    """Make an event. `wording` is our own format string, and people's text goes in `values`.

    It involves each `Who` and `What` among the values, named in the sentence or not, and is about
    the first of each. `{who:whose}` is "Isolde’s" and `{item:owned}` is "Isolde’s Rope", or "your"
    and "your Rope" on her phone. `Whose` and `Owned` open a sentence. A list is "a, b and c".
    """
    named = [each for value in values.values() for each in _named_in(value)]
    who = next((each for each in named if isinstance(each, Who)), None)
    what = next((each for each in named if isinstance(each, What)), None)
    text, yours = (_Telling(to).tell(wording, values) for to in (None, who))
    return Event(
        kind,
        text,
        detail,
        tone,
        public,
        cover,
        character_id=who.id if who else None,
        item_id=what.id if what else None,
        key=key,
        routine=routine,
        code=code,
        aside=aside,
        values={name: _plain(value) for name, value in values.items()},
        yours="" if yours == text else yours,
        others=tuple(each for each in dict.fromkeys(named) if each not in (who, what)),
    )


def _named_in(value: Any) -> list[Who | What]:
    if isinstance(value, list):
        return [each for member in value for each in _named_in(member)]
    if isinstance(value, What):
        return [value, *_named_in(value.owner)]
    return [value] if isinstance(value, Who) else []


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return value.name if isinstance(value, Who | What) else value


class _Telling(Formatter):
    def __init__(self, to: Who | None) -> None:
        self.to = to

    def tell(self, wording: str, values: Mapping[str, Any]) -> str:
        text = self.vformat(wording, (), values)
        # What someone typed may bring its own full stop.
        return sentence(text[:-1]) if wording.endswith("}.") else text

    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, list):
            return listed(self.format_field(each, spec) for each in value)
        if isinstance(value, What) and spec:
            return f"{self._whose(value.owner, opening=spec.istitle())} {value.name}"
        if isinstance(value, Who) and spec:
            return self._whose(value, opening=spec.istitle())
        return format(_plain(value), spec)

    def _whose(self, owner: Who | None, *, opening: bool) -> str:
        if owner and owner != self.to:
            return f"{owner.name}’s"
        word = "your" if owner else "the"
        return word.capitalize() if opening else word
