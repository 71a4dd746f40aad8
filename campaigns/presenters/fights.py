"""The encounter's card, as the GM sees it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from campaigns.models import Band, Campaign, Character, Event, Foe
from campaigns.presenters import cache
from campaigns.presenters.cache import cached_by, revision
from campaigns.presenters.snapshot import roster
from rules.engine import fights
from rules.engine.creatures import Attack, show_damage
from rules.engine.events import Kind
from rules.engine.odds.fight import downs
from rules.engine.party import arms
from rules.engine.words import excerpt, listed

# With more creatures than this, each is drawn small.
_HORDE = 16
_ENTRIES_IN_A_ROUND = 100


class FoeView(NamedTuple):
    id: int
    name: str
    status: str
    guard: int
    guard_max: int
    save1: int
    save1_max: int
    armor: int
    struck: tuple[int, ...]

    @property
    def is_up(self) -> bool:
        return self.status == Foe.Status.UP

    @property
    def is_hurt(self) -> bool:
        return self.guard < self.guard_max or self.save1 < self.save1_max


@dataclass(frozen=True, slots=True)
class BandView:
    id: int
    name: str
    revealed: bool
    has_stats: bool
    armor: int
    attacks: tuple[Attack, ...]
    notes: str
    reaction: str
    shaken: bool
    foes: tuple[FoeView, ...]
    has_acted: bool
    # In a split party: the group that they have come upon, and its members' names.
    group_id: int | None
    facing: str

    @property
    def head(self) -> "BandView":
        """Without what each blow changes."""
        return replace(self, foes=())

    @property
    def mood(self) -> str:
        """The reaction in short: "5: Wary", of "5: Wary: one wrong move from a fight."."""
        return excerpt(":".join(self.reaction.split(":")[:2]), 30)

    @property
    def standing(self) -> int:
        return sum(foe.is_up for foe in self.foes)


@dataclass(frozen=True, slots=True)
class EncounterView:
    # 0 until it is a fight.
    round: int
    bands: tuple[BandView, ...]

    @property
    def foes(self) -> list[FoeView]:
        return [foe for band in self.bands for foe in band.foes]

    @property
    def is_horde(self) -> bool:
        return len(self.foes) > _HORDE

    @property
    def has_secrets(self) -> bool:
        return not all(band.revealed for band in self.bands)


@cached_by(revision)
def encounter(campaign: Campaign) -> EncounterView | None:
    expedition = campaign.expedition if campaign.has_expedition else None
    if not (expedition and (row := expedition.encounter)):
        return None
    foes = defaultdict(list)
    for foe in cache.rows(Foe, campaign):
        *numbers, struck = (getattr(foe, name) for name in FoeView._fields)
        foes[foe.band_id].append(FoeView._make([*numbers, tuple(struck)]))
    bands = (
        BandView(
            id=band.pk,
            name=band.name,
            revealed=band.told in row.revealed,
            has_stats=band.has_stats,
            armor=min(band.armor, campaign.rules.armor_cap),
            attacks=band.as_value().attacks or (arms.UNARMED,),
            notes=band.notes,
            reaction=band.reaction,
            shaken=band.shaken,
            foes=tuple(foes[band.pk]),
            group_id=band.group_id,
            facing=_facing(campaign, band),
            has_acted=band.acted_in == expedition.turn,
        )
        for band in cache.rows(Band, campaign)
    )
    rounds = 0 if row.first_round is None else max(1, expedition.turn - row.first_round + 1)
    return EncounterView(rounds, tuple(bands))


def _facing(campaign: Campaign, band: Band) -> str:
    whole = roster(campaign).party
    group = whole.of_group(band.group_id)
    return "" if group is whole else listed(each.name for each in group.company)


@cached_by(revision)
def acted(campaign: Campaign) -> set[int | None]:
    """The characters who have attacked in this round of this fight."""
    assert campaign.expedition
    latest = campaign.entries.order_by("-id").values("id")[:_ENTRIES_IN_A_ROUND]
    events = Event.objects.filter(entry__in=latest, entry__standing=True, kind=Kind.FIGHT)
    now = events.filter(entry__expedition=campaign.expedition, entry__turn=campaign.expedition.turn)
    told = now.order_by("-id").values_list("code", "character")
    in_this_fight = takewhile(lambda each: each[0] != "fight.begun", told)
    return {character for code, character in in_this_fight if code.startswith("attack.")}


@dataclass(frozen=True, slots=True)
class Aim:
    """An attack that is waiting for its target, and the chance that it puts each one down."""

    title: str
    foes: dict[int, Fraction]
    characters: dict[int, Fraction]


def aim(campaign: Campaign, weapon: str, *, impaired: bool, enhanced: bool) -> Aim | None:
    """`weapon` is the value of one of the page's weapon buttons."""
    card, turn = encounter(campaign), campaign.expedition.turn if campaign.expedition else 0
    chosen = _offered(campaign, card).get(weapon) if card else None
    if not (card and chosen):
        return None
    (owner, attack), rules = chosen, campaign.rules
    ailing = {each.id: each.ailing for each in roster(campaign).cards}
    attacker = int(weapon[1:].partition(":")[0]) if weapon.startswith("c") else 0
    impaired |= any(each.impairs_attacks for each in ailing.get(attacker, ()))
    dice = fights.dice_for(attack, impaired=impaired, enhanced=enhanced)

    def chance(row: FoeView | Character, armor: int) -> Fraction:
        target = fights.target(row.guard, row.save1, armor, row.struck, turn, rules)
        theirs = ailing[row.pk] if isinstance(row, Character) else ()
        worse = any(each.worsens_save == "save1" for each in theirs)
        return downs(dice, fights.facing(target, attack), worse)

    title = f"{owner}’s {attack.name}, {show_damage(dice)}"
    if weapon.startswith("c"):
        return Aim(title, {foe.id: chance(foe, foe.armor) for foe in card.foes if foe.is_up}, {})
    armor = {each.id: each.armor for each in roster(campaign).cards}
    party = Character.objects.filter(pk__in=armor)
    return Aim(title, {}, {row.pk: chance(row, armor[row.pk]) for row in party})


def _offered(campaign: Campaign, card: EncounterView) -> dict[str, tuple[str, Attack]]:
    return {
        f"c{each.id}:{weapon.item_id}": (each.name, weapon.attack)
        for each in roster(campaign).cards
        for weapon in each.weapons
    } | {
        f"b{band.id}:{attack}": (band.name, attack)
        for band in card.bands
        for attack in band.attacks
    }
