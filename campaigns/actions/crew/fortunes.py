"""The rolls that have no Action: resistance, fortune, engagement, and an Unreliable use."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from campaigns import journal
from campaigns.actions.crew import crews, members
from campaigns.actions.crew.score_rolls import (
    SCOPE,
    TONES,
    record,
    small_print,
    tell_secrets,
    throw,
)
from campaigns.journal import Game
from campaigns.models import Character, Crew, FrictionRoll, ScoreRoll
from rules.engine.crew import action_roll, score, stress
from rules.engine.crew import cycle as engine
from rules.engine.crew.event_effects import EffectKind, EventEffect
from rules.engine.crew.score import Modifier, Outcome, RollKind
from rules.engine.errors import Refusal
from rules.engine.events import Tone
from rules.engine.roller import Faces, Roller

_DICE = f"{SCOPE}dice"
_FORTUNES = dict(zip(Outcome, ("poor", "mixed", "good", "exceptional"), strict=True))


def _play(game: Game, name: str, modifiers: Sequence[Modifier], faces: Faces, **args: Any) -> None:
    counted = [asdict(each) for each in modifiers]
    given = {_DICE: faces} if faces else {}
    journal.play(game, name, given, counted=counted, typed=bool(faces), **args)


def resist(
    game: Game,
    character_id: int,
    attribute: int,
    modifiers: Sequence[Modifier] = (),
    faces: Faces = (),
) -> None:
    harmed, dealt = _harm_from_last_roll(game, character_id)
    who = {"character_id": character_id, "harmed": harmed, "dealt": dealt}
    _play(game, "resistance", modifiers, faces, attribute=attribute, **who)


def _harm_from_last_roll(game: Game, character_id: int) -> tuple[str, int]:
    """The box that the GM has filled as its consequence, if they have, and the level dealt."""
    crew = crews.playing(game)
    rolls = ScoreRoll.objects.filter(crew=crew, cycle=crew.cycle, character=character_id)
    if (last := rolls.filter(entry__standing=True).last()) is None:
        return "", 0
    dealt = game.campaign.entries.filter(
        pk__gt=last.entry_id, standing=True, follow_up=f"{last.entry_id}-harm"
    )
    changed = (name for entry in dealt for each in entry.changes or [] for name in each["before"])
    return next((name for name in changed if name in stress.HARM_BOXES), ""), last.severity


@journal.replayable("resistance")
def _resist(
    game: Game,
    roller: Roller,
    character_id: int,
    attribute: int,
    counted: Any,
    typed: bool,
    harmed: str = "",
    dealt: int = stress.FATAL,
) -> None:
    crew, who = crews.playing(game), game.get(Character, character_id)
    modifiers = [Modifier(**each) for each in counted]
    hand = throw(roller, _DICE, score.pool(stress.attributes(who.ratings)[attribute], modifiers))
    record(game, crew, RollKind.RESIST, [hand], character=who)
    cost = stress.cost_of_resisting(action_roll.read(hand["pool"], hand["faces"]))
    marked = members.mark(game, who, cost)
    how = "a critical clears 1" if cost < 0 else f"a {6 - cost} costs {cost}"
    game.label(f"{who}’s resistance")
    crews.announce(
        game,
        "roll.resist",
        "{who} resists with {attribute}: {stress}.",
        detail=" · ".join([*small_print([hand], modifiers, typed=typed), how]),
        tone=Tone.HARM if cost > 0 else Tone.CALM,
        key=SCOPE,
        who=who.ref,
        attribute=crew.attribute_names[attribute],
        stress=str(marked),
    )
    if harmed:
        members.lower_harm(game, who, harmed, dealt)
    game.log(*marked.trauma)


def fortune(
    game: Game,
    dice: int,
    about: str = "",
    private: bool = False,
    modifiers: Sequence[Modifier] = (),
    faces: Faces = (),
) -> None:
    _play(game, "fortune", modifiers, faces, dice=dice, about=about, private=private)


@journal.replayable("fortune")
def _fortune(game: Game, roller: Roller, about: str, private: bool, **roll: Any) -> None:
    result, told = _roll(game, roller, RollKind.FORTUNE, private=private, **roll)
    game.label("the fortune roll")
    wording = "Fortune is {fortune}: {about}." if about else "Fortune is {fortune}."
    crews.announce(game, "roll.fortune", wording, fortune=_FORTUNES[result], about=about, **told)
    tell_secrets(game, [Modifier(**each) for each in roll["counted"]])


def _roll(
    game: Game,
    roller: Roller,
    kind: RollKind,
    dice: int,
    counted: Any,
    typed: bool,
    private: bool = False,
) -> tuple[Outcome, dict[str, Any]]:
    """How it came out, and what any event that tells of it carries."""
    modifiers = [Modifier(**each) for each in counted]
    hand = throw(roller, _DICE, score.pool(dice, modifiers))
    result = record(game, crews.playing(game), kind, [hand], private=private).outcome
    detail = " · ".join(small_print([hand], modifiers, typed=typed))
    told = {"detail": detail, "tone": TONES[result], "public": not private, "key": SCOPE}
    return result, told | {"outcome": result}


def engage(game: Game, modifiers: Sequence[Modifier] = (), faces: Faces = ()) -> None:
    """It sets the position of the first action roll."""
    if ScoreRoll.under_way(crews.playing(game)):
        raise Refusal("The Score is under way, so it is too late to roll for engagement.")
    _play(game, "engagement", modifiers, faces, dice=1)


@journal.replayable("engagement")
def _engage(game: Game, roller: Roller, **roll: Any) -> None:
    crew, modifiers = crews.playing(game), [Modifier(**each) for each in roll["counted"]]
    engine.require(crew.as_value(), "roll for engagement", engine.Phase.SCORE)
    result, told = _roll(game, roller, RollKind.ENGAGEMENT, **roll)
    crew.position = score.position_of(result.opening, modifiers)
    game.label("the engagement roll")
    ahead = ", past the first obstacle" if result is Outcome.CRITICAL else ""
    wording = f"The crew starts in a {{position}} position{ahead}."
    told["detail"] = f"engagement · {told['detail']}"
    crews.announce(game, "roll.engagement", wording, position=crew.position, **told)
    tell_secrets(game, modifiers)


def use_unreliable(game: Game, quality: int | None = None, faces: Faces = ()) -> None:
    """Of what the Friction event has made Unreliable. It is as secret as the event."""
    crew = crews.playing(game)
    event, effect = _unreliable(game, crew)
    gear, dice = effect.subject or "gear", crew.tier if quality is None else quality
    _play(game, "unreliable", (), faces, dice=dice, gear=gear, private=not event.revealed)


def _unreliable(game: Game, crew: Crew) -> tuple[FrictionRoll, EventEffect]:
    engine.require(crew.as_value(), "use Unreliable gear", engine.Phase.SCORE)
    event = game.get(FrictionRoll, crew.roll_id) if crew.roll_id else None
    effect = EventEffect.load(event.effect) if event else None
    if not (event and effect and effect.kind == EffectKind.UNRELIABLE):
        raise Refusal("Nothing is Unreliable in this Score.")
    return event, effect


@journal.replayable("unreliable")
def _use(game: Game, roller: Roller, gear: str, **roll: Any) -> None:
    result, told = _roll(game, roller, RollKind.USE, **roll)
    works = result is not Outcome.FAILURE
    game.label("the Unreliable use")
    wording = f"An Unreliable use {'works' if works else 'fails'}: {{gear}}."
    told |= {"detail": f"Quality · {told['detail']}", "tone": Tone.CALM if works else Tone.HARM}
    crews.announce(game, "roll.use", wording, gear=gear, **told)
