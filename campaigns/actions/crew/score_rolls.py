"""Action rolls, alone and in a group. Each is a play, so its dice and stakes can be changed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, TypedDict

from campaigns import journal
from campaigns.actions.crew import crews, members
from campaigns.journal import Game
from campaigns.models import Character, Crew, ScoreRoll
from rules.engine.crew import action_roll, score
from rules.engine.crew.score import STATED_EFFECTS, Effect, Modifier, Outcome, Position, RollKind
from rules.engine.errors import Refusal
from rules.engine.events import Tone
from rules.engine.roller import Faces, Roller
from rules.engine.words import pool_size, signed

SCOPE = "roll/"
TONES = dict(zip(Outcome, (Tone.HARM, Tone.PLAIN, Tone.CALM, Tone.CALM), strict=True))

_ENDINGS = {
    Outcome.FAILURE: "fails",
    Outcome.PARTIAL: "succeeds, at a cost",
    Outcome.SUCCESS: "succeeds",
    Outcome.CRITICAL: "is a critical success",
}


class Hand(TypedDict):
    name: str
    pool: int
    faces: list[int]


def throw(roller: Roller, key: str, pool: int, name: str = "") -> Hand:
    label = f"{name}’s dice" if name else "Dice"
    faces = roller.faces(key, action_roll.dice_rolled(pool), label)
    return Hand(name=name, pool=pool, faces=list(faces))


def record(game: Game, crew: Crew, kind: RollKind, hands: list[Hand], **more: Any) -> ScoreRoll:
    roll = ScoreRoll(crew=crew, cycle=crew.cycle, phase=crew.phase, kind=kind, hands=hands, **more)
    game.record(roll)
    return roll


def small_print(hands: Sequence[Hand], modifiers: Sequence[Modifier], *, typed: bool) -> list[str]:
    """A secret's dice go among the other dice, which the GM need not explain."""
    parts = [pool_size(hands[0]["pool"])] if len(hands) == 1 else []
    if typed:
        parts.append("typed")
    parts += [each.told for each in modifiers if each.told and not each.secret]
    if other := sum(each.dice for each in modifiers if each.secret or not each.told):
        parts.append(f"{signed(other)}d")
    return parts


def tell_secrets(game: Game, modifiers: Sequence[Modifier]) -> None:
    for each in modifiers:
        if each.secret:
            crews.announce(game, "event.counted", "Counted: {what}.", public=False, what=each.told)


def act(
    game: Game,
    character_id: int,
    action: int,
    position: Position = Position.RISKY,
    effect: Effect = Effect.STANDARD,
    modifiers: Sequence[Modifier] = (),
    others: Sequence[int] = (),
    faces: Mapping[int, Faces] | None = None,
    price: str = "",
    apart: bool = False,
) -> None:
    """With `others`, the character leads a group action.

    `faces` are dice by character, which were typed unless each has rolled `apart` already.
    """
    score.check(modifiers)
    given: dict[str, Any] = {f"dice-{pk}": typed for pk, typed in (faces or {}).items() if typed}
    typed = bool(given) and not apart
    given["position"] = list(Position).index(score.position_of(position, modifiers))
    given["effect"] = STATED_EFFECTS.index(effect)
    journal.play(
        game,
        "action roll",
        {SCOPE + key: each for key, each in given.items()},
        ids=list(dict.fromkeys([character_id, *others])),
        action=action,
        counted=[asdict(each) for each in modifiers],
        price=price,
        typed=typed,
        apart=apart,
    )


def _stated(roller: Roller, key: str, scale: Sequence[str]) -> str:
    roller.offer(key, key.title(), enumerate(each.title() for each in scale))
    return scale[roller.pick(key, range(len(scale)))]


@journal.replayable("action roll")
def _act(
    game: Game,
    roller: Roller,
    ids: list[int],
    action: int,
    counted: list[dict[str, Any]],
    price: str,
    typed: bool,
    apart: bool = False,
) -> None:
    crew, roller = crews.playing(game), roller.at(SCOPE.rstrip("/"))
    if apart:
        crew.group_action = {}
    modifiers, team = [Modifier(**each) for each in counted], [_present(game, pk) for pk in ids]
    position = Position(_stated(roller, "position", list(Position)))
    stated = Effect(_stated(roller, "effect", STATED_EFFECTS))
    hands = [
        throw(
            roller, f"dice-{who.pk}", score.pool(who.ratings[action], modifiers, who.pk), who.name
        )
        for who in team
    ]
    kind = RollKind.GROUP if len(team) > 1 else RollKind.ACTION
    roll = record(game, crew, kind, hands, character=team[0], action=action, position=position)
    roll.effect = score.effect_of(stated, modifiers, roll.outcome)
    crew.position, crew.effect = Position.RISKY, Effect.STANDARD

    details = [f"{position}, {roll.effect} effect", *small_print(hands, modifiers, typed=typed)]
    owed = Counter[int]()
    for each in modifiers:
        if each.payer:
            owed[each.payer] += each.stress
    if kind is RollKind.GROUP and (failures := _failures(hands)):
        owed[ids[0]] += failures
        details.append(f"{team[0]} leads: {failures} stress")
    payers = [_present(game, pk) for pk in owed]
    _tell(game, roll, team, payers, " · ".join(details))
    if price:
        wording = "{who} takes a devil’s bargain: {price}."
        crews.announce(game, "roll.bargain", wording, who=team[0].ref, price=price)
    tell_secrets(game, modifiers)
    for payer in payers:
        game.log(*members.mark(game, payer, owed[payer.pk]).trauma)


def _present(game: Game, character_id: int) -> Character:
    character = game.get(Character, character_id)
    if character.status != "present":
        raise Refusal(f"{character} is not with the crew.")
    return character


def _failures(hands: Sequence[Hand]) -> int:
    return sum(score.outcome(hand["pool"], hand["faces"]) is Outcome.FAILURE for hand in hands)


def _tell(
    game: Game, roll: ScoreRoll, team: list[Character], payers: list[Character], detail: str
) -> None:
    leader, *others = (each.ref for each in team)
    subject = "{who:Whose} group {action}, with {others}," if others else "{who:Whose} {action}"
    ending = _ENDINGS[roll.outcome]
    if score.is_withdrawal(roll.position, roll.outcome):
        ending = "falters: withdraw, or try again as risky"
    game.label(f"{leader.name}’s {'group action' if others else 'roll'}")
    crews.announce(
        game,
        f"roll.{roll.kind}",
        f"{subject} {ending}.",
        detail=detail,
        tone=TONES[roll.outcome],
        key=SCOPE,
        who=leader,
        others=others,
        paid=[each.ref for each in payers],
        action=game.campaign.action_names[roll.action],
        position=roll.position,
        effect=roll.effect,
        outcome=roll.outcome,
    )
