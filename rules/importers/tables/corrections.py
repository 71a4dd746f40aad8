"""What the reading had to decide, and what the GM has said instead."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType

# For a question's key, the option that the GM chose.
Answers = Mapping[str, str]
NO_ANSWERS: Answers = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Question:
    """`options` are values with their labels, and `chosen` is the value that was used."""

    key: str
    label: str
    options: tuple[tuple[str, str], ...]
    chosen: str
    # It is a matter of taste, and so is asked even when the reading is right.
    stands_out: bool = False


@dataclass(slots=True)
class Reading:
    """The decisions about one part of a text. Each is noted, so that the preview can offer it."""

    answers: Answers = field(default_factory=dict)
    key: str = ""
    questions: list[Question] = field(default_factory=list)

    def of(self, opening: Iterable[str]) -> "Reading":
        """For a part that is known by its first lines, so that edits elsewhere leave it be."""
        key = zlib.crc32("\n".join([self.key, *opening]).encode(errors="replace"))
        return Reading(self.answers, f"{key:x}", list(self.questions))

    def decide(self, topic: str, label: str, options: Mapping[str, str], guess: str) -> str:
        answer = self.answer(topic)
        chosen = answer if answer and answer in options else guess
        if len(options) > 1:
            key = f"{self.key}.{topic}"
            self.questions.append(Question(key, label, tuple(options.items()), chosen))
        return chosen

    def either(self, topic: str, label: str, yes: str, no: str, guess: object) -> bool:
        return self.decide(topic, label, {"y": yes, "n": no}, "y" if guess else "n") == "y"

    def offer(self, topic: str, label: str, usual: str, other: str) -> bool:
        """Whether the GM is content with the usual way."""
        is_usual = self.either(topic, label, usual, other, True)
        self.questions[-1] = replace(self.questions[-1], stands_out=True)
        return is_usual

    def answer(self, topic: str) -> str:
        return self.answers.get(f"{self.key}.{topic}", "")
