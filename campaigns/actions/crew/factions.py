"""Factions, their status and their clocks. All that is told of a hidden one is a secret."""

from collections.abc import Iterable
from typing import Any

from campaigns import journal
from campaigns.actions.crew import clocks, crews
from campaigns.actions.world import pages
from campaigns.journal import Game
from campaigns.models import Clock, Faction, Page
from rules.engine.crew import action_roll
from rules.engine.crew import cycle as engine
from rules.engine.crew import factions as rules
from rules.engine.errors import Refusal
from rules.engine.events import Tone
from rules.engine.roller import Roller
from rules.engine.words import count, pool_size
from rules.engine.world import writing
from rules.importers.factions import FactionDraft


def _note(game: Game, label: str, wording: str, name: str) -> None:
    game.label(label)
    crews.announce(game, "faction.edited", wording, public=False, routine=True, name=name)


def add_all(game: Game, drafts: Iterable[FactionDraft]) -> list[Faction]:
    """A name that is here already is left as it is."""
    taken = {each.name.casefold() for each in game.all(Faction)}
    new = {each.name.casefold(): each for each in drafts if each.name.casefold() not in taken}
    if not new:
        raise Refusal("Those factions are here already.")
    rows = game.create_all(
        [Faction(name=e.name, tier=e.tier, status=e.status) for e in new.values()]
    )
    for row, draft in zip(rows, new.values(), strict=True):
        if draft.notes:
            make_page(game, row.pk, draft.notes)
    added = str(rows[0]) if len(rows) == 1 else count(len(rows), "faction")
    _note(game, f"adding {added}", "Added: {name}.", added)
    return rows


def make_page(game: Game, faction_id: int, text: str = "") -> Page:
    """Unless it has one, or a GM's page has its name."""
    faction = game.get(Faction, faction_id)
    ours = Page.objects.filter(campaign=game.campaign, archived=False, author=None)
    title = writing.as_title(faction.name)
    page = ours.filter(pk=faction.page_id or 0).first()
    page = page or (None if text else ours.filter(name__iexact=title).first())
    game.label(f"the page of {faction}")
    faction.page = page or pages.add(game, name=title, text=text, tags="factions")
    return faction.page


def edit(game: Game, faction_id: int, status: int | None = None, **changes: Any) -> None:
    faction = game.get(Faction, faction_id)
    others = (each.name.casefold() for each in game.all(Faction) if each != faction)
    if changes.get("name", "").casefold() in others:
        raise Refusal(f"There is a faction called {changes['name']} already.")
    for name, value in changes.items():
        setattr(faction, name, value)
    if changes:
        _note(game, f"the edit of {faction}", "Edited: {name}.", faction.name)
    if status is not None:
        shift(game, faction_id, status - faction.status)
    if changes.get("revealed"):
        wording = "The crew knows of {name}: Tier {tier}, {standing}."
        told: dict[str, Any] = {"name": faction.name, "tier": faction.tier}
        crews.announce(game, "faction.revealed", wording, standing=faction.standing, **told)
    elif "revealed" in changes:
        for clock in _clocks(game, faction):
            clock.private = True


def _clocks(game: Game, faction: Faction) -> list[Clock]:
    return [each for each in game.all(Clock) if each.faction_id == faction.pk]


def remove(game: Game, faction_id: int) -> None:
    faction = game.get(Faction, faction_id)
    for row in (faction, *_clocks(game, faction)):
        row.archived = True
    _note(game, f"removing {faction}", "Removed: {name}.", faction.name)


def shift(game: Game, faction_id: int, by: int, why: str = "") -> None:
    faction = game.get(Faction, faction_id)
    was, faction.status = faction.status, rules.moved(faction.status, by)
    game.depend_on(faction, "status")
    if faction.status != was:
        game.label(f"the status of {faction}")
        crews.announce(
            game,
            "faction.status",
            "Status with {name}: {was} → {now}, {standing}.",
            public=faction.revealed,
            detail=why,
            tone=Tone.CALM if by > 0 else Tone.HARM,
            name=faction.name,
            was=rules.shown(was),
            now=rules.shown(faction.status),
            standing=faction.standing,
        )


def answer_courting(game: Game, faction_id: int, granted: bool) -> None:
    faction = game.get(Faction, faction_id)
    if not faction.courted:
        raise Refusal("That has been answered already.")
    faction.courted = False
    game.label(f"the answer of {faction}")
    shift(game, faction_id, granted, "Public Relations")


def roll_clocks(game: Game, clock_ids: list[int]) -> None:
    journal.play(game, "faction clocks", clock_ids=clock_ids)


@journal.replayable("faction clocks")
def _roll_clocks(game: Game, roller: Roller, clock_ids: list[int]) -> None:
    """Each by a fortune roll of its faction's Tier."""
    engine.require(
        crews.current(game).as_value(), "roll the factions’ clocks", engine.Phase.DOWNTIME
    )
    for clock in (game.get(Clock, pk) for pk in clock_ids):
        faction, rolls = game.get(Faction, clock.faction_id or 0), roller.at(f"clock/{clock.pk}")
        faces = rolls.faces("dice", action_roll.dice_rolled(faction.tier), "Dice")
        shown = f"Tier {faction.tier}, {pool_size(faction.tier)}: {' '.join(map(str, faces))}"
        clocks.fill(
            game, clock, action_roll.read(faction.tier, faces).effect, shown, key=rolls.scope
        )
    game.label("the factions’ moves")
