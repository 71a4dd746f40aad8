"""A character's stress, traumas and harm."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.actions import edits
from campaigns.actions.crew import counters, crews
from campaigns.actions.party import characters
from campaigns.journal import Game
from campaigns.models import Character, Member
from campaigns.models.scores import MAX_TRAUMAS, UNNAMED
from rules.engine.crew import stress as engine
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone, say
from rules.engine.words import count, listed


@dataclass(frozen=True, slots=True)
class Marked:
    was: int
    now: int
    # To be told after what caused it.
    trauma: tuple[Event, ...] = ()

    def __str__(self) -> str:
        if self.trauma:
            return f"stress {self.was} → the last box"
        return f"stress {self.was} → {self.now}" if self.now != self.was else "no stress"


def of(game: Game, character: Character) -> Member:
    return game.tracker.watch(Member.objects.get_or_create(character=character)[0])


def mark(game: Game, character: Character, amount: int) -> Marked:
    member = of(game, character)
    game.depend_on(member, "stress")
    was = member.stress
    member.stress, broke = engine.mark(was, amount, game.campaign.crew_rules.stress_boxes)
    return Marked(was, member.stress, (_trauma(member, character),) if broke else ())


def _trauma(member: Member, character: Character) -> Event:
    member.traumas = "\n".join([*member.trauma_names, UNNAMED][:MAX_TRAUMAS])
    number = len(member.trauma_names)
    return say(
        Kind.CREW,
        "trauma.taken",
        "{who} suffers a trauma, and is out of the scene.",
        public=True,
        detail=f"trauma {number} · stress returns to 0",
        tone=Tone.HARM,
        who=character.ref,
        number=number,
    )


def adjust_stress(game: Game, character_id: int, by: int) -> None:
    character = game.get(Character, character_id)
    if by < 0 and not of(game, character).stress:
        raise Refusal(f"{character} has no stress to clear.")
    marked = mark(game, character, by)
    game.label(f"{character}’s stress")
    who, change = character.ref, str(marked)
    crews.announce(
        game, "stress.set", "{who:Whose} {change}.", routine=True, who=who, change=change
    )
    game.log(*marked.trauma)


def harm(game: Game, character_id: int, level: int, text: str = "") -> None:
    character = game.get(Character, character_id)
    member = of(game, character)
    box, text = engine.box_for(level, member.boxes), text or UNNAMED
    if getattr(member, box):
        raise Refusal(f"{character} has fatal harm already: {member.fatal}.")
    landed = engine.HARM_BOXES[box]
    # It went where it did because the levels below were full.
    passed = (each for each, holds in engine.HARM_BOXES.items() if level <= holds < landed)
    game.depend_on(member, *passed)
    setattr(member, box, text)
    game.label(f"the harm to {character}")
    _take_harm(game, character, box, text, f" · level {level} was full" if landed > level else "")


def lower_harm(game: Game, character: Character, box: str, dealt: int) -> None:
    """By one level, as a resistance does: from that `dealt`, if full boxes moved it up."""
    member = of(game, character)
    if not (text := getattr(member, box)):
        return
    setattr(member, box, "")
    level, wording = min(engine.HARM_BOXES[box], dealt) - 1, "{who} shrugs off the harm."
    if level:
        setattr(member, lower := engine.box_for(level, member.boxes), text)
        level, wording = engine.HARM_BOXES[lower], "{who:Whose} harm is now level {level}."
    crews.announce(game, "harm.resisted", wording, tone=Tone.CALM, who=character.ref, level=level)


def _take_harm(game: Game, character: Character, box: str, text: str, why: str = "") -> None:
    """New harm empties the healing clock, too."""
    of(game, character).healing = 0
    level = engine.HARM_BOXES[box]
    wording = "{who} takes level {level} harm" + ("." if text == UNNAMED else ": {harm}.")
    told: dict[str, Any] = {"who": character.ref, "level": level, "harm": text}
    detail = engine.HARM_LEVELS[level] + why
    crews.announce(game, "harm.taken", wording, detail=detail, tone=Tone.HARM, **told)


def heal(game: Game, character: Character, ticks: int, detail: str) -> None:
    member = of(game, character)
    game.depend_on(member, "healing", *engine.HARM_BOXES)
    was = member.healing
    fillings, member.healing = divmod(was + ticks, engine.HEALING)
    for _ in range(fillings):
        vars(member).update(engine.healed(member.boxes))
    member.healing *= bool(member.harm)
    wording = "{who} recovers: healing {was} → {now} of 4."
    if fillings:
        wording = "{who} recovers, and " + (
            "their harm is {levels} lower." if member.harm else "is whole."
        )
    told: dict[str, Any] = {"was": was, "now": member.healing, "levels": count(fillings, "level")}
    crews.announce(
        game, "harm.healed", wording, detail=detail, tone=Tone.CALM, who=character.ref, **told
    )


def write_down(game: Game, character_id: int, what: str, text: str) -> None:
    """Name a trauma, or the harm in a box, that was taken without a name."""
    character = game.get(Character, character_id)
    member = of(game, character)
    names = getattr(member, what).splitlines()
    if UNNAMED not in names:
        raise Refusal("Someone has written that down already.")
    names[names.index(UNNAMED)] = text
    _rewrite(game, character, member, what, "\n".join(names))
    game.label(f"naming {text}")


def edit(
    game: Game,
    character_id: int,
    ratings: Mapping[int, int] | None = None,
    counts: Mapping[int, int] | None = None,
    stress: int | None = None,
    **changes: Any,
) -> None:
    """Takes only what someone changed. `ratings` go by an Action's place, and `counts` by id."""
    character = game.get(Character, character_id)
    member = of(game, character)
    for name, value in changes.items():
        _rewrite(game, character, member, name, edits.fitted(member, name, value))
    if stress is not None and stress != member.stress:
        adjust_stress(game, character_id, stress - member.stress)
    if ratings:
        rated = [ratings.get(n, was) for n, was in enumerate(character.ratings)]
        characters.edit(game, character_id, ratings=rated)
    for counter_id, value in (counts or {}).items():
        counters.set_value(game, counter_id, value, character_id)
    game.label(f"the edit of {character}")


def _rewrite(game: Game, character: Character, member: Member, name: str, text: str) -> None:
    if (was := getattr(member, name)) == text:
        return
    setattr(member, name, text)
    who = character.ref
    if name == "traumas":
        member.traumas = "\n".join(member.trauma_names[:MAX_TRAUMAS])
        named = listed(member.trauma_names) or "none"
        crews.announce(game, "trauma.named", "{who:Whose} traumas: {named}.", who=who, named=named)
    elif not was:
        _take_harm(game, character, name, text)
    elif text:
        wording = "{who:Whose} level {level} harm: {harm}."
        told: dict[str, Any] = {"level": engine.HARM_BOXES[name], "harm": text}
        crews.announce(game, "harm.named", wording, who=who, **told)
    else:
        wording = "{who:Whose} harm is cleared: {harm}."
        crews.announce(game, "harm.cleared", wording, tone=Tone.CALM, who=who, harm=was)
