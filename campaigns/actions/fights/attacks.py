"""Attacks, by a character on creatures or by a creature on characters."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from campaigns import journal
from campaigns.actions.expedition import expeditions
from campaigns.actions.fights import encounters, foes, saves, wounds
from campaigns.actions.party import items
from campaigns.journal import Game
from campaigns.models import Band, Character, Foe, Item
from rules.engine import dice, fights
from rules.engine.creatures import Attack, show_damage
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, What, say
from rules.engine.fights import Blow, Outcome
from rules.engine.party import ItemKind, Status, Wear, arms
from rules.engine.roller import Roller
from rules.engine.words import count

_VERBS = {
    Outcome.GUARDED: "hits {foe}.",
    Outcome.WOUNDED: "wounds {foe}.",
    Outcome.CRITICAL: "puts {foe} down.",
    Outcome.DEAD: "kills {foe}.",
}


@dataclass(frozen=True)
class Manner:
    """How an attack is made."""

    impaired: bool = False
    enhanced: bool = False
    blast: bool = False
    # Real dice: what each target's die showed, and the d20 of a lone target's save.
    typed: Sequence[int] = ()
    save: int | None = None


def by_character(
    game: Game, character_id: int, item_id: int | None, foe_ids: list[int], manner: Manner
) -> None:
    """With no item, it is unarmed."""
    _attack(game, "attack", foe_ids, manner, character_id=character_id, item_id=item_id)


def by_creature(
    game: Game, band_id: int, attack: str, character_ids: list[int], manner: Manner
) -> None:
    """`attack` is as its stat line has it: "brine (d8, blast)"."""
    _attack(game, "creature-attack", character_ids, manner, band_id=band_id, chosen=attack)


def _attack(game: Game, play: str, targets: list[int], manner: Manner, **args: Any) -> None:
    if not targets:
        raise Refusal("Choose a target.")
    typed = [max(manner.typed)] if len(targets) == 1 and manner.typed else manner.typed
    if typed and len(typed) != len(targets):
        raise Refusal(f"Type a die for each of {count(len(targets), 'target')}, not {len(typed)}.")
    if manner.save and len(targets) > 1:
        raise Refusal("A typed save is for one target. Clear it, and use Change afterward.")
    given = {f"attack/{pk}/die1": roll for pk, roll in zip(targets, typed, strict=False)}
    if manner.save:
        given[f"attack/{targets[0]}/save"] = manner.save
    journal.play(game, play, given, targets=targets, manner=asdict(manner), **args)


def _prepare(game: Game, attack: Attack, targets: list[int], manner: Manner) -> Attack:
    """The attack as it is made this time."""
    if len(targets) > 1 and not (attack.blast or manner.blast):
        raise Refusal("Only a blast strikes several targets.")
    if not encounters.current(game).is_fight:
        encounters.fight(game)
    sides = fights.dice_for(attack, impaired=manner.impaired, enhanced=manner.enhanced)
    if len(targets) == 1 and len(manner.typed) > len(sides):
        raise Refusal(
            f"This attack rolls {show_damage(sides)}, and you typed {len(manner.typed)} dice."
        )
    # Of real dice, only the highest is passed on.
    return replace(attack, dice=(max(sides),) if manner.typed else sides)


def _strike(
    game: Game, roller: Roller, attack: Attack, row: Character | Foe, armor: int
) -> tuple[Blow, int, str]:
    """The blow, its roll, and the small print of that roll."""
    rules, turn = game.campaign.rules, expeditions.current(game).turn
    rolled = [
        roller.total(f"die{n}", dice.parse(f"1d{sides}"), f"Damage (d{sides})")
        for n, sides in enumerate(attack.dice, 1)
    ]
    target = fights.target(row.guard, row.save1, armor, row.struck, turn, rules)
    if f"{roller.scope}save" in roller.given:
        # A die that was really rolled counts, and not the one kept from an earlier blow.
        target = replace(target, save=None)
    blow = fights.strike(
        fights.facing(target, attack), max(rolled), wounds.save_die(game, row, roller)
    )
    if blow.damage and not rules.every_attack_counts:
        row.struck = [turn, blow.after.taken, blow.after.save or 0]
    game.depend_on(row, "guard", "save1", "struck")
    return blow, max(rolled), f"{show_damage(attack.dice)}: {', '.join(map(str, rolled))}"


@journal.replayable("attack")
def _by_character(
    game: Game,
    roller: Roller,
    character_id: int,
    item_id: int | None,
    targets: list[int],
    manner: dict[str, Any],
) -> None:
    character = game.get(Character, character_id)
    if character.status != Status.PRESENT:
        raise Refusal(f"{character} is not with the party.")
    if wounds.is_critical(character) or not character.save1:
        raise Refusal(f"{character} is down, and cannot attack.")
    weapon = _weapon(game, character, item_id) if item_id else None
    made = arms.as_attack(weapon.as_value()) if weapon else arms.UNARMED
    if any(each.impairs_attacks for each in saves.ailing(game, character)):
        manner = manner | {"impaired": True}
    attack = _prepare(game, made, targets, Manner(**manner))
    struck = [_hit_foe(game, roller, attack, character, weapon, pk) for pk in targets]
    for band in dict.fromkeys(band for band in struck if band):
        foes.check_morale(game, band, roller)
    if weapon and weapon.kind == ItemKind.CONSUMABLE:
        items.spend(game, weapon.pk)
    game.label(f"{character}’s attack")


def _require_together(band: Band, character: Character) -> None:
    if band.group_id != character.group_id:
        raise Refusal(f"{character} is with another group, away from them.")


def _weapon(game: Game, character: Character, item_id: int) -> Item:
    weapon = game.get(Item, item_id)
    outer = game.get(Item, weapon.container_id) if weapon.container_id else weapon
    if outer.character_id != character.pk or not weapon.damage:
        raise Refusal(f"{character} no longer has that weapon.")
    if weapon.wear != Wear.SOUND:
        raise Refusal(f"{weapon.wear.title()}: {character}’s {weapon}. It cannot be used.")
    return weapon


def _hit_foe(
    game: Game, roller: Roller, attack: Attack, by: Character, weapon: Item | None, foe_id: int
) -> Band | None:
    """Returns its group, if it was harmed. The sentence is the players', so it has no numbers."""
    game.all(Foe)
    foe, rolls = game.get(Foe, foe_id), roller.at(f"attack/{foe_id}")
    if foe.status != Foe.Status.UP:
        raise Refusal(f"{foe} is out of the fight already.")
    band = game.get(Band, foe.band_id)
    _require_together(band, by)
    if not band.has_stats:
        raise Refusal(
            f"{band} has no stats yet. Type their stat line first."
            if game.entry.by_gm
            else "The GM has yet to give them stats. Try again in a moment."
        )
    blow, roll, how = _strike(game, rolls, attack, foe, foe.armor)
    why = ": only a round’s highest blow counts" if blow.before.taken else ""
    foe.guard, foe.save1 = blow.after.guard, blow.after.strength
    if blow.downs:
        foe.status = Foe.Status.DEAD if blow.outcome == Outcome.DEAD else Foe.Status.DOWN
    outcome, seen = blow.outcome if blow.wounds else Outcome.GUARDED, encounters.is_seen(game, band)
    aside = [] if seen else [foe.name]
    aside += wounds.costs(blow, game.campaign.save_names[0])
    if blow.scars:
        aside.append("exactly 0")
    aside += wounds.reasons(blow)
    event = say(
        Kind.FIGHT,
        f"attack.{outcome}",
        ("{weapon:Owned} " if weapon else "{who:Whose} bare hand ")
        + (_VERBS[outcome] if blow.damage else f"does {{foe}} no harm{why}."),
        public=True,
        detail=how,
        aside=" · ".join(aside),
        tone=Tone.CALM if blow.downs else Tone.PLAIN,
        key=rolls.scope,
        routine=not blow.downs,
        who=by.ref,
        weapon=What(weapon.pk, weapon.name, by.ref) if weapon else None,
        foe=foe.name if seen else "something",
        shown=roll,
    )
    game.log(event)
    return band if blow.damage else None


@journal.replayable("creature-attack")
def _by_creature(
    game: Game,
    roller: Roller,
    band_id: int,
    chosen: str,
    targets: list[int],
    manner: dict[str, Any],
) -> None:
    band = game.get(Band, band_id)
    attacks = {str(each): each for each in band.as_value().attacks or [arms.UNARMED]}
    if chosen not in attacks:
        raise Refusal("They no longer have that attack.")
    if not any(foe.status == Foe.Status.UP for foe in encounters.foes_of(game, band)):
        raise Refusal(f"None is left standing: {band}.")
    attack = _prepare(game, attacks[chosen], targets, Manner(**manner))
    band.acted_in = expeditions.current(game).turn
    name = band.name if attacks[chosen] is arms.UNARMED else f"{band}’s {attack.name}"
    seen = encounters.is_seen(game, band)
    for character in (game.get(Character, pk) for pk in targets):
        if character.status != Status.PRESENT:
            raise Refusal(f"{character} is not with the party.")
        _require_together(band, character)
        rolls = roller.at(f"attack/{character.pk}")
        blow, roll, how = _strike(game, rolls, attack, character, wounds.armor_of(game, character))
        told = {"aside": how if seen else f"{name}, {how}", "key": rolls.scope, "roll": roll}
        source = name if seen else "Something"
        wounds.suffer(game, character, blow, source, routine=not blow.wounds, **told)
    game.label(f"{band}’s attack")
