"""Bringing in a character, or a list of gear, as one entry."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from campaigns.actions.party import characters, items, money
from campaigns.journal import Game
from campaigns.models import Character, Item, wares
from campaigns.models.characters import SAVES
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.party import Holder, inventory
from rules.engine.words import count
from rules.importers.party.gear import ItemDraft
from rules.importers.party.gear_list import coins_in, read_gear
from rules.importers.party.kettlewright import CharacterDraft
from rules.importers.party.loot_dice import roll_amounts


def add_character(game: Game, draft: CharacterDraft) -> Character:
    saves: dict[str, int] = {}
    for field, save in zip(SAVES, draft.saves, strict=True):
        saves |= {field: save.current, f"{field}_max": save.maximum}
    character = characters.create(
        game,
        kit=False,
        name=draft.name,
        guard=draft.guard,
        guard_dice=draft.guard_dice,
        slots=draft.slots,
        coins=draft.coins,
        conditions=list(draft.conditions),
        notes=draft.notes,
        **saves,
    )
    add_gear(game, character.pk, draft.items, routine=True)
    game.label(f"importing {character}")
    return character


def add_list(game: Game, character_id: int | None, text: str, group_id: int | None = None) -> None:
    """Gear, loot or a table's result, as it was written. Dice in its amounts are rolled."""
    text, rolls = roll_amounts(text, game.roller())
    drafts = read_gear(text, wares.known(game.campaign))
    if rolls:
        game.log(
            say(Kind.GEAR, "loot.rolled", "Rolled {rolls}.", public=True, rolls="; ".join(rolls))
        )
    add_gear(game, character_id, drafts, group_id=group_id)


def add_gear(
    game: Game,
    character_id: int | None,
    drafts: Sequence[ItemDraft],
    routine: bool = False,
    group_id: int | None = None,
) -> None:
    """All of it or none: a refusal names the first item that does not fit.

    What is for nobody lands by the group, or the character's, and its coins go to the purse.
    """
    group_id = game.get(Character, character_id).group_id if character_id else group_id
    rows: dict[int, Item] = {}
    gained: dict[int | None, list[Item]] = {}
    coins = Counter[int | None]()
    for n, draft in enumerate(drafts):
        receiver = None if draft.in_stash or draft.heavy else character_id
        if amount := coins_in(draft):
            coins[receiver] += amount
            continue
        container = None if draft.inside is None or draft.heavy else rows[draft.inside]
        try:
            rows[n] = _place(game, draft, receiver, container, group_id)
        except Refusal as refusal:
            which = f", item {n + 1} of {len(drafts)}," if len(drafts) > 1 else ""
            raise Refusal(
                f"Nothing was added: {draft.name}{which} does not fit. {refusal}"
            ) from None
        gained.setdefault(receiver, []).append(rows[n])
    for receiver, added in gained.items():
        items.tell_gained(game, receiver, added, routine)
    for receiver, amount in coins.items():
        money.gain(game, receiver, amount)
    if things := list(rows.values()):
        what = things[0] if len(things) == 1 else count(len(things), "item")
        game.label(f"adding {what}{' and coins' if coins else ''}")


def _place(
    game: Game, draft: ItemDraft, receiver: int | None, container: Item | None, group_id: int | None
) -> Item:
    traits = asdict(draft)
    del traits["in_stash"], traits["inside"], traits["worn"]
    row = items.place_new(game, Item(**traits), None if container else receiver, group_id)
    if container:
        _pack(game, row, container)
    # A new item starts full, but a wand that was written down as spent stays so.
    row.uses = draft.uses
    row.worn = row.worn or (draft.worn and row.character_id is not None)
    return row


def _pack(game: Game, row: Item, container: Item) -> None:
    party = game.party
    item, inside = party.items[row.pk], Holder(container_id=container.pk)
    taken = (other.offsets for other in party.held_by(inside))
    free = set(range(container.capacity)).difference(*taken)
    offset = inventory.first_fit(item, free) if item.size else 0
    if offset is None:
        raise Refusal(f"{container} has no room for {row}: it holds {container.capacity}.")
    game.party = inventory.put(party, item, inside, offset)
