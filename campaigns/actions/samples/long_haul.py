"""The sample crew."""

from campaigns.actions.crew import clocks, counters, crews, members
from campaigns.actions.party import characters
from campaigns.journal import Game
from campaigns.models.campaign import default_actions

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
