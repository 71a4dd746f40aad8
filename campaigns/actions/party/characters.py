from typing import Any

from campaigns.actions import edits
from campaigns.actions.party import items, lights, money, packs, timers
from campaigns.journal import Game
from campaigns.models import Character
from campaigns.models.characters import MAX_SCORE, SAVES
from rules.engine import clock
from rules.engine.conditions import read_conditions
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.engine.party import MAX_VALUE, Holder, Role, Status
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
    if character.role == Role.BEAST:
        _empty_pockets(game, character, None)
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
        if character.status != Status.PRESENT:
            character.called_save = character.called_for = ""
        if character.status == Status.DEAD and game.campaign.has_gear:
            bequeath(game, character, None)


def bequeath(game: Game, character: Character, heir_id: int | None) -> None:
    """With no heir, or no room, gear lands where the party is. Coins then go to the purse."""
    before, heir = game.party, game.get(Character, heir_id) if heir_id else None
    held = before.held_by(Holder(character_id=character.pk))
    no_room = packs.relocate(game, {item.id: heir_id or before.here for item in held})
    coins, paid = _empty_pockets(game, character, heir_id), money.holder(game, heir_id)
    where = "on the ground" if before.afield else "in the stash"
    parts = [
        held and ("{who:Whose} gear goes to {heir}." if heir else "{who:Whose} gear is {where}."),
        no_room and "No room, so {where}: {unplaced}.",
        coins and "{paid} gets {who:whose} {coins}.",
    ]
    values: dict[str, Any] = {
        "who": character.ref,
        "heir": heir and heir.ref,
        "where": where,
        "items": [before.ref(item) for item in held],
        "unplaced": [before.items[pk].name for pk in no_room],
        "paid": paid.ref if paid else "The purse",
        "coins": count(coins, "coin"),
    }
    if wording := " ".join(part for part in parts if isinstance(part, str)):
        game.log(say(Kind.GEAR, "item.inherited", wording, public=True, **values))


def _empty_pockets(game: Game, character: Character, heir_id: int | None) -> int:
    coins, character.coins = character.coins, 0
    money.move(game, heir_id, coins)
    return coins


def _show(value: object) -> str:
    return (listed(value) or "none") if isinstance(value, list) else str(value)


def set_number(game: Game, character_id: int, field: str, value: int) -> None:
    """Guard, a save or coins."""
    character, label = game.get(Character, character_id), field_label(game, field)
    was, most = getattr(character, field), MAX_VALUE if field == "coins" else MAX_SCORE
    if field == "coins" and character.role == Role.BEAST:
        raise Refusal("A beast carries no coins. They go in the party’s purse.")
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
    """Take a character off the roster. Their gear stays behind, and their coins go to the purse."""
    character, party = game.get(Character, character_id), game.party
    held = party.held_by(Holder(character_id=character_id))
    packs.relocate(game, {item.id: party.here for item in held})
    _empty_pockets(game, character, None)
    character.archived = True
    lights.leave_with(game, character)
    timers.follow_conditions(game)
    game.label(f"removing {character}")
    _tell(game, character, "character.removed", "{who} leaves the campaign.")
