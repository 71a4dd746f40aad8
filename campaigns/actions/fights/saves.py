"""Rolls at any time: saves, and the dice box."""

from campaigns import journal
from campaigns.journal import Game
from campaigns.models import Character
from campaigns.models.characters import SAVES
from rules.engine import dice, fights
from rules.engine.conditions import Condition
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.engine.expedition.turn import D20
from rules.engine.party import Status
from rules.engine.roller import Roller


def save_name(game: Game, field: str) -> str:
    return str(game.campaign.save_names[SAVES.index(field)])


def save(game: Game, character_id: int, field: str, die: int | None = None) -> None:
    given = {f"save/{character_id}/die": die} if die else {}
    journal.play(game, "saves", given, saves=[[character_id, field]])


def answer(game: Game, character_id: int | None = None, die: int | None = None) -> None:
    """Roll the save that is awaited of one character, or of all who have yet to."""
    called = [each for each in game.all(Character) if each.called_save]
    saves = [[each.pk, each.called_save] for each in called if character_id in (None, each.pk)]
    if not saves:
        raise Refusal("That save has been rolled already.")
    journal.play(game, "saves", {f"save/{character_id}/die": die} if die else {}, saves=saves)


@journal.replayable("saves")
def _saves(game: Game, roller: Roller, saves: list[tuple[int, str]]) -> None:
    for character_id, field in saves:
        character, against = game.get(Character, character_id), ""
        if character.status == Status.DEAD:
            raise Refusal(f"{character} is dead, and makes no saves.")
        if character.called_save == field:
            against, character.called_save, character.called_for = character.called_for, "", ""
        make_save(game, roller, character, field, against)
    game.label(f"{character}’s save" if len(saves) == 1 else "the saves")


def ailing(game: Game, character: Character) -> list[Condition]:
    """The party is read only in a campaign whose conditions have effects."""
    return game.party.ailing(character.as_value()) if game.campaign.rules.conditions else []


def worsened_by(game: Game, character: Character, field: str) -> str:
    return next((each.name for each in ailing(game, character) if each.worsens_save == field), "")


def make_save(game: Game, roller: Roller, character: Character, field: str, against: str) -> bool:
    rolls, score = roller.at(f"save/{character.pk}"), getattr(character, field)
    die = first = rolls.total("die", D20, "The save (d20)")
    detail = f"d20: {die}, against {score}"
    if worse := worsened_by(game, character, field):
        die = max(first, second := rolls.total("worse", D20, f"Its second die, for being {worse}"))
        detail = f"d20: {first} and {second}, against {score} · {worse}: the worse counts"
    passed = fights.passes(die, score)
    event = say(
        Kind.ROLL,
        "save",
        "{who:Whose} {save} save {result}" + (": {against}." if against else "."),
        public=True,
        detail=detail,
        tone=Tone.CALM if passed else Tone.HARM,
        key=rolls.scope,
        routine=not against,
        who=character.ref,
        save=save_name(game, field),
        result="passes" if passed else "fails",
        against=against,
        shown=die,
    )
    game.log(event)
    return passed


def call(game: Game, character_ids: list[int], field: str, against: str = "") -> None:
    called = [game.get(Character, pk) for pk in character_ids]
    for character in called:
        character.called_save, character.called_for = field, against
    game.label("the call for a save")
    wording, who = "A {save} save is called for: {who}.", [each.ref for each in called]
    event = say(
        Kind.ROLL,
        "save.called",
        wording,
        public=True,
        detail=against,
        routine=True,
        who=who,
        save=save_name(game, field),
    )
    game.log(event)


def call_off(game: Game) -> None:
    for character in game.all(Character):
        character.called_save = character.called_for = ""
    game.label("calling off the save")


def throw(
    game: Game, expression: str, character_id: int | None = None, secret: bool = False
) -> None:
    """The dice box. With no character, it is the GM who rolls."""
    journal.play(game, "dice", expression=expression, character_id=character_id, secret=secret)


@journal.replayable("dice")
def _throw(
    game: Game, roller: Roller, expression: str, character_id: int | None, secret: bool
) -> None:
    rolls, rolled_with = roller.at("dice"), dice.parse(expression)
    total = rolls.total("total", rolled_with, "The total")
    game.label(f"the roll of {rolled_with}")
    event = say(
        Kind.ROLL,
        "dice",
        "{who} rolls {dice}: {shown}.",
        public=not secret,
        key=rolls.scope,
        routine=True,
        who=game.get(Character, character_id).ref if character_id else "The GM",
        dice=str(rolled_with),
        shown=total,
    )
    game.log(event)
