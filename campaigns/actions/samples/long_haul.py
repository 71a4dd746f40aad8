"""The sample crew."""

from campaigns.actions.crew import clocks, counters, crews, debts, factions, members
from campaigns.actions.party import characters
from campaigns.actions.world import pages
from campaigns.journal import Game
from campaigns.models import Character
from campaigns.models.campaign import default_actions
from rules.importers.factions import read_factions

_CREW = {
    "Okonkwo": {"Rig": 3, "Micro": 2, "Helm": 1, "Terran": 1},
    "Vega": {"Sway": 2, "Consort": 2, "Judge": 2, "Command": 1},
    "Halloran": {"Helm": 3, "Mark": 2, "Lunar": 1, "Command": 1},
    "Sable": {"Hack": 3, "Study": 2, "Judge": 1, "Rig": 1},
}


def set_up(game: Game) -> None:
    ids = {}
    for name, ratings in _CREW.items():
        ids[name] = characters.create(
            game, name=name, ratings=[ratings.get(each, 0) for each in default_actions()]
        ).pk
    crews.found(game, "The Tin Heron", tier=2)
    clocks.add(game, name="Refit the reactor", segments=8, filled=3, reward=1)
    clocks.add(game, name="The creditors close in", segments=6, filled=1, private=True)
    clocks.add(game, name="Open the vault", segments=6, for_score=True)
    clocks.add(game, name="Dock security wakes", segments=4, for_score=True, veiled=True)
    counters.add(game, name="Coin", value=5)
    members.edit(game, ids["Okonkwo"], stress=3)
    members.edit(game, ids["Vega"], stress=5, traumas="Sleepless")
    members.edit(game, ids["Sable"], stress=1, moderate="Concussed")


_FACTIONS = """
Halcyon Freight, Tier 4, −1, They hold the paper on half of the ships in dock, and want the rest
The Riggers’ Local, Tier 2, +2, Nothing is loaded or mended on the ring unless they say so
Port Inspectorate, Tier 3, Underpaid and overworked, and it keeps very long records
The Quiet Berth, Tier 1, −1, Smugglers who think that the Heron has taken their trade
"""
_TIES = (
    ("Marisol Achterberg", "contact", "Okonkwo", "A dispatcher for [[The Riggers’ Local]]."),
    ("Inspector Dunmore", "contact", "Sable", "He loses paperwork for the [[Port Inspectorate]]."),
    ("Teodor Lisle", "enemy", "Vega", "Her old partner, who now collects for [[Halcyon Freight]]."),
    ("Juno Farrow", "rival", "Halloran", "The best pilot of [[The Quiet Berth]], by her own word."),
)


def set_the_scene(game: Game) -> None:
    """Friends, enemies and a debt."""
    freight, *known, smugglers = factions.add_all(game, read_factions(_FACTIONS))
    for each in (freight, *known):
        each.revealed = True
    clocks.add(game, name="Seize the Heron", segments=8, filled=2, faction_id=freight.pk)
    clocks.add(game, name="Frame the crew", segments=6, faction_id=smugglers.pk)
    debts.add(game, name=freight.name, amount=8)
    crew = {each.name: each for each in game.all(Character)}
    for name, tie, whose, text in _TIES:
        pages.add(game, name=name, text=text, tags="people", tie=tie, tied_to=crew[whose])
