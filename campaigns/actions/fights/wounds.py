"""What a blow does to a character, from a creature or a trap, and giving aid."""

from collections.abc import Callable
from typing import Any

from campaigns import journal
from campaigns.actions.fights import saves
from campaigns.actions.party import timers
from campaigns.journal import Game
from campaigns.models import Character, Foe
from campaigns.models.characters import SAVES
from rules.engine import dice, fights
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.engine.expedition.turn import D20
from rules.engine.fights import CRITICAL, Blow, Outcome, Target
from rules.engine.party import arms
from rules.engine.roller import Roller


def save_die(game: Game, who: Character | Foe, roller: Roller) -> Callable[[], int]:
    worse = saves.worsened_by(game, who, "save1") if isinstance(who, Character) else ""

    def roll() -> int:
        die = roller.total("save", D20, "Save against critical damage (d20)")
        if not worse:
            return die
        return max(die, roller.total("worse", D20, f"Its second die, for being {worse}"))

    return roll


def costs(blow: Blow, save: str) -> list[str]:
    """Those that moved, of "Guard 3 → 0" and "STR 9 → 5"."""
    before, after = blow.before, blow.after
    moved = (("Guard", before.guard, after.guard), (save, before.strength, after.strength))
    return [f"{name} {was} → {now}" for name, was, now in moved if was != now]


def reasons(blow: Blow) -> list[str]:
    """The small print: why it dealt what it did, and how the save went."""
    before, after, parts = blow.before, blow.after, []
    if before.armor:
        parts.append(f"Armor {before.armor}")
    if before.taken:
        parts.append(f"only a round’s highest blow counts, and {before.taken} was dealt before")
    if blow.wounds and blow.outcome != Outcome.DEAD:
        parts.append(f"save {after.save}, {'failed' if blow.downs else 'passed'}")
    return parts


def suffer(game: Game, character: Character, blow: Blow, source: str, **more: Any) -> None:
    """Apply a blow, and tell of it. Death is left for the GM to mark."""
    character.guard, character.save1 = blow.after.guard, blow.after.strength
    game.depend_on(character, "guard", "save1")
    # The past tense suits a claw and claws alike.
    wording = "{source} hit {who}: {cost}." if blow.damage else "{source} did {who} no harm."
    if blow.scars:
        wording += " Exactly 0."
    elif blow.downs and blow.outcome == Outcome.DEAD:
        wording += " It is a mortal blow."
    elif blow.downs:
        wording += " {who} is Critical."
        _make_critical(game, character)
    event = say(
        Kind.FIGHT,
        f"struck.{blow.outcome if blow.wounds else Outcome.GUARDED}",
        wording,
        public=True,
        detail=" · ".join([*more.pop("how", ()), *reasons(blow)]),
        tone=Tone.HARM if blow.damage else Tone.PLAIN,
        who=character.ref,
        source=source,
        cost=", ".join(costs(blow, game.campaign.save_names[0])) or "nothing is left to lose",
        **more,
    )
    game.log(event)


def is_critical(character: Character) -> bool:
    return CRITICAL.casefold() in map(str.casefold, character.conditions)


def _make_critical(game: Game, character: Character) -> None:
    if not is_critical(character):
        character.conditions = [*character.conditions, CRITICAL]
        timers.for_condition(game, character, CRITICAL, fights.CRITICAL_SECONDS)


def aid(game: Game, character_id: int) -> None:
    character = game.get(Character, character_id)
    if not is_critical(character):
        raise Refusal(f"{character} is not Critical.")
    character.conditions = [c for c in character.conditions if c.casefold() != CRITICAL.casefold()]
    timers.follow_conditions(game)
    game.label(f"the aid to {character}")
    wording = "{who} is given aid, and is no longer Critical."
    game.log(say(Kind.FIGHT, "aided", wording, public=True, tone=Tone.CALM, who=character.ref))


def harm(
    game: Game, character_ids: list[int], damage: str, source: str, avoid: str, goes_to: str
) -> None:
    """A trap or a fall. `avoid` is a save that spares them, if there is one.

    `goes_to` is "guard" for a blow that ignores armor, "armor" for one that does not, or a save.
    """
    given = {"damage": damage, "source": source, "avoid": avoid, "goes_to": goes_to}
    journal.play(game, "harm", character_ids=character_ids, **given)


@journal.replayable("harm")
def deal_harm(
    game: Game,
    roller: Roller,
    character_ids: list[int],
    damage: str,
    source: str,
    avoid: str,
    goes_to: str,
) -> None:
    source, rolled_with = source or "Harm", dice.parse(damage)
    is_rolled = rolled_with.low < rolled_with.high
    for character in (game.get(Character, pk) for pk in character_ids):
        if avoid and saves.make_save(game, roller, character, avoid, against=source):
            continue
        own = roller.at(f"harm/{character.pk}")
        amount = max(0, own.total("damage", rolled_with, "Damage" if is_rolled else ""))
        how = [f"{rolled_with}: {amount}"] if is_rolled else []
        if goes_to in SAVES:
            key = own.scope if is_rolled else ""
            _drain(game, character, goes_to, amount, source, detail="".join(how), key=key)
            continue
        armor = armor_of(game, character) if goes_to == "armor" else 0
        blow = fights.strike(
            Target(character.guard, character.save1, armor), amount, save_die(game, character, own)
        )
        key = own.scope if is_rolled or blow.wounds else ""
        suffer(game, character, blow, source, how=how, key=key)
    game.label("the harm")


def armor_of(game: Game, character: Character) -> int:
    party = game.party
    return arms.armor(party, party.characters[character.pk], game.campaign.rules.armor_cap)


def _drain(game: Game, who: Character, field: str, amount: int, source: str, **more: Any) -> None:
    was = getattr(who, field)
    setattr(who, field, now := max(0, was - amount))
    game.depend_on(who, field)
    more |= {"who": who.ref, "source": source, "was": was, "now": now, "tone": Tone.HARM}
    wording, save = "{source} hit {who}: {save} {was} → {now}.", saves.save_name(game, field)
    if field == "save1" and not now:
        wording += " It is a mortal blow."
    game.log(say(Kind.FIGHT, "struck.drained", wording, public=True, save=save, **more))
