from typing import Any

from campaigns.actions import items
from campaigns.journal import Game
from campaigns.models import Character
from campaigns.models.characters import MAX_SCORE, SAVES
from rules.engine import inventory
from rules.engine.conditions import read_conditions
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone
from rules.engine.party import MAX_VALUE, STASH, Holder
from rules.engine.words import listed

# An edit says that these changed, and not what they now hold.
UNTOLD = {"notes", "gm_notes", "ratings", "plan"}
FATES = {"present": "is back", "away": "is away", "retired": "retires", "dead": "is dead"}


def _tell(game: Game, character: Character, text: str, detail: str = "", **more: Any) -> None:
    more = {"public": True, "character_id": character.pk} | more
    game.tell(Event(Kind.CHARACTER, text, detail, **more))


def field_label(game: Game, field: str) -> str:
    """A field in the campaign's words: "Guard", "STR", "maximum STR"."""
    if (save := field.removesuffix("_max")) in SAVES:
        name: str = game.campaign.save_names[SAVES.index(save)]
        return name if field == save else f"maximum {name}"
    return next(str(each.verbose_name) for each in Character._meta.fields if each.name == field)


def create(game: Game, kit: bool = False, **values: Any) -> Character:
    character = game.create(Character(**values))
    _tell(game, character, f"{character} joins.", tone=Tone.CALM)
    if kit:
        items.add_kit(game, character.pk)
    game.label(f"adding {character}")
    return character


def edit(game: Game, character_id: int, **changes: Any) -> None:
    """Takes only the fields that someone changed, so that an open sheet reverses nothing."""
    character, told = game.get(Character, character_id), {}
    for field, value in changes.items():
        if (was := getattr(character, field)) != value:
            setattr(character, field, value)
            label = field_label(game, field)
            told[field] = label if field in UNTOLD else f"{label}: {_show(was)} → {_show(value)}"
    if not told:
        return
    what = field_label(game, *told) if len(told) == 1 else "sheet"
    game.label(f"the edit of {character}’s {what}")
    if told.pop("gm_notes", None):
        text = f"The GM’s notes on {character} are edited."
        _tell(game, character, text, public=False, routine=True)
    fate = told.pop("status", None)
    if detail := " · ".join(told.values()):
        _tell(game, character, f"{character}’s sheet is edited.", detail, routine=True)
    if fate:
        _tell(game, character, f"{character} {FATES[character.status]}.")


def _show(value: object) -> str:
    return (listed(value) or "none") if isinstance(value, list) else str(value)


def set_number(game: Game, character_id: int, field: str, value: int) -> None:
    """Guard, a save or coins."""
    character, label = game.get(Character, character_id), field_label(game, field)
    was, most = getattr(character, field), MAX_VALUE if field == "coins" else MAX_SCORE
    if not 0 <= value <= most:
        raise Refusal(f"{character}’s {label} can go from 0 to {most:,}, not to {value:,}.")
    if value != was:
        setattr(character, field, value)
        game.label(f"{character}’s {label}")
        _tell(game, character, f"{character}’s {label}: {was} → {value}.", routine=True)


def adjust(game: Game, character_id: int, field: str, by: int) -> None:
    now = getattr(game.get(Character, character_id), field)
    set_number(game, character_id, field, now + by)


def take_damage(game: Game, character_id: int, amount: int, save: str) -> None:
    """Guard takes it first, and the chosen save the rest."""
    character = game.get(Character, character_id)
    lost, rest = [], amount
    for field in ("guard", save):
        was = getattr(character, field)
        if taken := min(was, rest):
            setattr(character, field, was - taken)
            lost.append(f"{field_label(game, field)} {was} → {was - taken}")
            rest -= taken
    game.label(f"the damage to {character}")
    text = f"{character} takes {amount} damage: {', '.join(lost) or 'nothing is left to lose'}."
    _tell(game, character, text, tone=Tone.HARM)


def add_conditions(game: Game, character_id: int, conditions: str) -> None:
    character = game.get(Character, character_id)
    had = character.conditions
    character.conditions = list(read_conditions(",".join([*had, conditions])))
    if gained := listed(character.conditions[len(had) :]):
        game.label(f"{character}’s condition")
        _tell(game, character, f"{character} is now {gained}.", tone=Tone.HARM)


def clear_condition(game: Game, character_id: int, condition: str) -> None:
    character = game.get(Character, character_id)
    if condition not in character.conditions:
        raise Refusal(f"{character} does not have that condition.")
    character.conditions = [each for each in character.conditions if each != condition]
    game.label(f"{character}’s condition")
    _tell(game, character, f"{character} is no longer {condition}.", tone=Tone.CALM)


def plan_breather(game: Game, character_id: int, **plan: Any) -> None:
    character = game.get(Character, character_id)
    if character.plan != plan:
        character.plan = plan
        game.label(f"{character}’s breather plan")
        _tell(game, character, f"{character} is ready for a breather.", routine=True)


def remove(game: Game, character_id: int) -> None:
    """Take a character off the roster. What they carried goes to the stash."""
    character, party = game.get(Character, character_id), game.party
    for item in party.held_by(Holder(character_id=character_id)):
        party = inventory.put(party, item, STASH)
    game.party = party
    character.archived = True
    game.label(f"removing {character}")
    _tell(game, character, f"{character} leaves the campaign.")
