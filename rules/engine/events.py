"""What happened, told in a sentence."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    QUIET = "quiet"
    RESPITE = "respite"
    GRIND = "grind"
    INVENTORY = "inventory"
    ENVIRONMENT = "environment"
    SPOOR = "spoor"
    ENCOUNTER = "encounter"
    REPAIR = "repair"
    BREATHER = "breather"
    TIMER = "timer"
    TABLE = "table"
    GEAR = "gear"
    CHARACTER = "character"
    EXPEDITION = "expedition"
    CREW = "crew"
    NOTE = "note"
    CAMPAIGN = "campaign"
    UNDO = "undo"


class Tone(StrEnum):
    PLAIN = "plain"
    HARM = "harm"
    CALM = "calm"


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
