"""A group action in which each member rolls on their own phone. The last roll resolves it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from campaigns.actions.crew import crews, score_rolls
from campaigns.journal import Game
from campaigns.models import Character, Crew
from rules.engine.crew import score
from rules.engine.crew.score import Effect, Modifier, Position
from rules.engine.errors import Refusal
from rules.engine.roller import Faces
from rules.engine.words import listed


def begin(
    game: Game,
    character_id: int,
    others: Sequence[int],
    modifiers: Sequence[Modifier],
    faces: Mapping[int, Faces],
    apart: bool = False,
    **stakes: Any,
) -> None:
    """Unless it is rolled `apart`, it is rolled for everyone at once."""
    if not apart:
        score_rolls.act(
            game, character_id, others=others, modifiers=modifiers, faces=faces, **stakes
        )
        return
    crew = crews.playing(game)
    if crew.group_action:
        raise Refusal("Another group action is still waiting for its rolls.")
    score.check(modifiers)
    leader, *team = (game.get(Character, pk) for pk in (character_id, *others))
    crew.group_action = stakes | {
        "hands": [{"id": each.pk, "faces": []} for each in (leader, *team)],
        "counted": list(map(asdict, modifiers)),
    }
    game.label(f"{leader}’s group action")
    wording, name = (
        "{who} leads a group {action}, with {others}.",
        game.campaign.action_names[stakes["action"]],
    )
    told: dict[str, Any] = {
        "who": leader.ref,
        "others": [each.ref for each in team],
        "action": name,
    }
    crews.announce(
        game, "group.called", wording, detail="each rolls their own", routine=True, **told
    )


def _waiting(game: Game) -> Crew:
    if not (crew := crews.playing(game)).group_action:
        raise Refusal("That group action is over.")
    return crew


def answer(game: Game, character_id: int, modifiers: Sequence[Modifier], faces: Faces) -> None:
    crew, who = _waiting(game), game.get(Character, character_id)
    group = crew.group_action
    if {"id": character_id, "faces": []} not in group["hands"]:
        raise Refusal(f"{who} has no roll left to make in this group action.")
    counted = [*(Modifier(**each) for each in group["counted"]), *modifiers]
    score.check(counted)
    pool = score.pool(who.ratings[group["action"]], counted, who.pk)
    rolled = score_rolls.throw(game.roller({"dice": faces}), "dice", pool)["faces"]
    hands = [each | {"faces": rolled} if each["id"] == who.pk else each for each in group["hands"]]
    crew.group_action = group | {"hands": hands, "counted": list(map(asdict, counted))}
    game.label(f"{who}’s roll")
    if waiting := [game.get(Character, each["id"]).name for each in hands if not each["faces"]]:
        wording, shown = "{who} rolls for the group: {faces}.", " ".join(map(str, rolled))
        told: dict[str, Any] = {"who": who.ref, "faces": shown, "routine": True}
        crews.announce(
            game, "group.rolled", wording, detail=f"waiting for {listed(waiting)}", **told
        )
    else:
        finish(game)


def finish(game: Game) -> None:
    """Rolls for any who have not."""
    group = _waiting(game).group_action
    leader, *others = (each["id"] for each in group["hands"])
    score_rolls.act(
        game,
        leader,
        group["action"],
        Position(group["position"]),
        Effect(group["effect"]),
        [Modifier(**each) for each in group["counted"]],
        others,
        {each["id"]: tuple(each["faces"]) for each in group["hands"]},
        group["price"],
        apart=True,
    )


def call_off(game: Game) -> None:
    _waiting(game).group_action = {}
    game.label("calling off the group action")
    crews.announce(game, "group.called_off", "The group action is called off.")
