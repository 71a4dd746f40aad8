from typing import Any

from campaigns.actions import edits
from campaigns.actions.party import items, lights, timers
from campaigns.journal import Game
from campaigns.models import Character
from campaigns.models.characters import MAX_SCORE, SAVES
from rules.engine import clock
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.engine.party import MAX_VALUE, STASH, Holder, inventory
from rules.engine.party.conditions import read_conditions
from rules.engine.words import count, listed

# An edit says that these changed, and not what they now hold.
UNTOLD = {"run_by", "notes", "gm_notes", "ratings", "plan"}
FATES = {"present": "is back", "away": "is away", "retired": "retires", "dead": "is dead"}


def _tell(game: Game, who: Character, code: str, wording: str, **more: Any) -> None:
    game.log(
        say(Kind.CHARACTER, code, wording, public=more.pop("public", True), who=who.ref, **more)
    )


def _claim_name(game: Game, name: str, character_id: int | None = None) -> None:
    for other in game.all(Character):
        if other.pk != character_id and other.name.casefold() == name.casefold():
            raise Refusal(f"{other} is here already. Choose another name.")


def field_label(game: Game, field: str) -> str:
    """A field in the campaign's words: "Guard", "STR", "maximum STR"."""
    if (save := field.removesuffix("_max")) in SAVES:
        name: str = game.campaign.save_names[SAVES.index(save)]
        return name if field == save else f"maximum {name}"
    return next(str(each.verbose_name) for each in Character._meta.fields if each.name == field)


def create(game: Game, kit: bool = False, **values: Any) -> Character:
    _claim_name(game, values["name"])
    character = game.create(Character(**values))
    if game.campaign.expedition_id:
        # Someone who joins on the way has eaten today.
        character.fed_day = clock.day(game.campaign.now)
    _tell(game, character, "character.joined", "{who} joins.", tone=Tone.CALM)
    if kit:
        items.add_kit(game, character.pk)
    game.label(f"adding {character}")
    return character


def edit(game: Game, character_id: int, **changes: Any) -> None:
    """Takes only the fields that someone changed, so that an open sheet reverses nothing."""
    character, told = game.get(Character, character_id), {}
    if changes.get("name", character.name) != character.name:
        _claim_name(game, changes["name"], character_id)
    for field, edited in changes.items():
        if (was := getattr(character, field)) != (value := edits.fitted(character, field, edited)):
            setattr(character, field, value)
            label = field_label(game, field)
            told[field] = label if field in UNTOLD else f"{label}: {_show(was)} → {_show(value)}"
    if not told:
        return
    what = field_label(game, *told) if len(told) == 1 else "sheet"
    game.label(f"the edit of {character}’s {what}")
    if told.pop("gm_notes", None):
        wording = "The GM’s notes on {who} are edited."
        _tell(game, character, "character.annotated", wording, public=False, routine=True)
    fate = told.pop("status", None)
    if detail := " · ".join(told.values()):
        wording = "{who:Whose} sheet is edited."
        _tell(game, character, "character.edited", wording, detail=detail, routine=True)
    if fate:
        timers.follow_conditions(game)
        _tell(
            game, character, f"character.{character.status}", f"{{who}} {FATES[character.status]}."
        )
        lights.leave_with(game, character)


def _show(value: object) -> str:
    return (listed(value) or "none") if isinstance(value, list) else str(value)


def set_number(game: Game, character_id: int, field: str, value: int) -> None:
    """Guard, a save or coins."""
    character, label = game.get(Character, character_id), field_label(game, field)
    was, most = getattr(character, field), MAX_VALUE if field == "coins" else MAX_SCORE
    if value < 0 and field == "coins":
        raise Refusal(f"{character} has only {count(was, 'coin')}, which is {-value:,} too few.")
    if not 0 <= value <= most:
        raise Refusal(f"{character}’s {label} can go from 0 to {most:,}, not to {value:,}.")
    if value != was:
        setattr(character, field, value)
        game.label(f"{character}’s {label}")
        wording, values = "{who:Whose} {number}: {was} → {now}.", {"was": was, "now": value}
        _tell(game, character, "character.set", wording, routine=True, number=label, **values)


def adjust(game: Game, character_id: int, field: str, by: int) -> None:
    now = getattr(game.get(Character, character_id), field)
    set_number(game, character_id, field, now + by)


def take_damage(game: Game, character_id: int, amount: int, save: str) -> None:
    """Guard takes it first, and the chosen save the rest."""
    character = game.get(Character, character_id)
    lost, rest, was_guard = [], amount, character.guard
    for field in ("guard", save):
        was = getattr(character, field)
        if taken := min(was, rest):
            setattr(character, field, was - taken)
            lost.append(f"{field_label(game, field)} {was} → {was - taken}")
            rest -= taken
    game.label(f"the damage to {character}")
    wording, cost = (
        "{who} takes {amount} damage: {cost}.",
        ", ".join(lost) or "nothing is left to lose",
    )
    _tell(game, character, "character.hurt", wording, tone=Tone.HARM, amount=amount, cost=cost)
    game.depend_on(character, "guard")
    if amount > was_guard:
        game.depend_on(character, save)


def add_conditions(game: Game, character_id: int, conditions: str) -> None:
    character = game.get(Character, character_id)
    had = character.conditions
    character.conditions = list(read_conditions(",".join([*had, conditions])))
    if gained := character.conditions[len(had) :]:
        game.label(f"{character}’s condition")
        wording = "{who} is now {gained}."
        _tell(game, character, "condition.gained", wording, tone=Tone.HARM, gained=gained)


def clear_condition(game: Game, character_id: int, condition: str) -> None:
    character = game.get(Character, character_id)
    if condition not in character.conditions:
        raise Refusal(f"{character} does not have that condition.")
    character.conditions = [each for each in character.conditions if each != condition]
    timers.follow_conditions(game)
    game.label(f"{character}’s condition")
    wording = "{who} is no longer {condition}."
    _tell(game, character, "condition.cleared", wording, tone=Tone.CALM, condition=condition)


def plan_breather(game: Game, character_id: int, **plan: Any) -> None:
    character = game.get(Character, character_id)
    if character.plan != plan:
        character.plan = plan
        game.label(f"{character}’s breather plan")
        _tell(game, character, "breather.planned", "{who} is ready for a breather.", routine=True)


def remove(game: Game, character_id: int) -> None:
    """Take a character off the roster. What they carried goes to the stash."""
    character, party = game.get(Character, character_id), game.party
    held = party.held_by(Holder(character_id=character_id))
    carried = items.carriers(party, held)
    for item in held:
        party = inventory.put(party, item, STASH)
    game.party = party
    character.archived = True
    lights.follow(game, carried)
    timers.follow_conditions(game)
    game.label(f"removing {character}")
    _tell(game, character, "character.removed", "{who} leaves the campaign.")
