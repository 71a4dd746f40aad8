"""Rolling a character, a death, and a hireling's stepping up."""

from contextlib import suppress
from typing import Any

from campaigns.actions.party import characters, items
from campaigns.journal import Game
from campaigns.models import Character, Item, Page, wares
from campaigns.models.characters import MAX_SCORE, SAVES
from campaigns.models.played_tables import played_table
from rules.engine import dice
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.library import calls, tables
from rules.engine.party import Role, Status
from rules.engine.words import excerpt

_TRIES = 20
_GONE = (Status.DEAD, Status.RETIRED)


def _draw(game: Game, table: tables.RollTable | None) -> str:
    rows, _ = calls.consult(table, game.roller()) if table else ((), "")
    return rows[0].text.strip() if rows else ""


def _dice(game: Game, table: tables.RollTable | None, usual: str) -> dice.Dice:
    text = _draw(game, table) or usual
    with suppress(Refusal):
        if (found := dice.parse(text)).low >= 0 and found.high <= MAX_SCORE:
            return found
    assert table
    raise Refusal(f"{table.name} must give dice, such as {usual}, and not “{excerpt(text)}”.")


def _free_name(game: Game) -> str:
    table, taken = (
        played_table(game.campaign, "names_table"),
        {each.name.casefold() for each in game.all(Character)},
    )
    drawn = [excerpt(_draw(game, table), 50) or "Stranger" for _ in range(_TRIES)]
    numbered = (f"{drawn[0]} {n}" for n in range(2, Character.LIMIT + 3))
    return next(name for name in (*drawn, *numbered) if name.casefold() not in taken)


def roll(game: Game) -> Character:
    roller, saves_table = game.roller(), played_table(game.campaign, "saves_table")
    guard_dice = _dice(game, played_table(game.campaign, "guard_table"), "1d6")
    values: dict[str, Any] = {
        "guard": roller.total("guard", guard_dice),
        "guard_dice": str(guard_dice),
    }
    for save in SAVES:
        values[save] = values[f"{save}_max"] = roller.total(save, _dice(game, saves_table, "3d6"))
    character = characters.create(game, name=_free_name(game), **values)
    if game.campaign.has_gear:
        _equip(game, character)
    game.label(f"rolling {character}")
    return character


def _equip(game: Game, character: Character) -> None:
    """The weapon's row names things of the gear list, with semicolons between."""
    offered = wares.catalogue(game.campaign)
    known = {line.name.casefold(): line for line in offered}
    names = filter(
        None, map(str.strip, _draw(game, played_table(game.campaign, "weapons_table")).split(";"))
    )
    rows = [
        Item(**line.traits())
        if (line := known.get(name.casefold()))
        else Item(name=excerpt(name, 80), damage="d6")
        for name in names
    ]
    if rows := rows + [Item(**line.traits()) for line in wares.kit(offered)]:
        items.add(game, character.pk, rows, routine=True)


def die(game: Game, character_id: int, heir: int | None = None) -> None:
    character = game.get(Character, character_id)
    if character.status == Status.DEAD:
        raise Refusal(f"{character} is dead already.")
    if heir:
        characters.bequeath(game, character, heir)
    characters.edit(game, character_id, status=Status.DEAD.value)
    game.label(f"the death of {character}")


def succeed(game: Game, dead_id: int | None, hireling_id: int | None) -> Character:
    """A player's next character: a hireling who steps up, or with none a newly rolled one."""
    dead = next((each for each in game.all(Character) if each.pk == dead_id), None)
    if dead is None or dead.status not in _GONE:
        raise Refusal("That is for a player whose character is dead or retired.")
    heir = _promote(game, hireling_id, dead) if hireling_id else roll(game)
    inherit(game, dead.pk, heir)
    return heir


def inherit(game: Game, gone_id: int | None, heir: Character) -> None:
    """The followers and the pages of a dead or retired character stay with the same player."""
    everyone = game.all(Character)
    if any(each.pk == gone_id and each.status in _GONE for each in everyone):
        for follower in everyone:
            if follower.run_by_id == gone_id:
                follower.run_by = heir
        for page in Page.objects.filter(campaign=game.campaign).exclude(readers=[]):
            if gone_id in page.readers:
                game.tracker.watch(page).readers = [*page.readers, heir.pk]


def _promote(game: Game, character_id: int, dead: Character) -> Character:
    character = game.get(Character, character_id)
    if (character.role, character.status) != (Role.HIRELING, Status.PRESENT):
        raise Refusal(f"{character} is no longer a hireling of the party’s.")
    if character.run_by_id not in (None, dead.pk):
        raise Refusal(f"Another player runs {character}.")
    character.role, character.wage, character.run_by = Role.HERO, 0, None
    game.label(f"the promotion of {character}")
    wording = "{who} steps up, and is a hireling no more."
    game.log(say(Kind.CHARACTER, "character.promoted", wording, public=True, who=character.ref))
    return character
