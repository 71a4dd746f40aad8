"""Founding a crew, its tracks, and its Entropy. Scores and Downtime have their own modules."""

from dataclasses import asdict
from typing import Any

from campaigns.journal import Game
from campaigns.models import Clock, Crew, Faction, LedgerLine
from rules.engine.crew import cycle as engine
from rules.engine.crew.cycle import Phase
from rules.engine.crew.score import PRESETS
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.fields import assign

_TRACKS = ("tier", "friction", "entropy")


def in_play(game: Game) -> Crew:
    """For what can be done, and undone, in any part of the cycle."""
    campaign = game.campaign
    if not (campaign.has_crew and campaign.crew_id):
        raise Refusal("This campaign has no crew yet.")
    game.depend_on(campaign, "crew_id")
    crew = campaign.crew = game.get(Crew, campaign.crew_id)
    return crew


def current(game: Game) -> Crew:
    """For a step that makes sense only in its own part of the cycle, as does its undo."""
    crew = in_play(game)
    game.depend_on(crew, "phase", "cycle")
    return crew


def playing(game: Game) -> Crew:
    """For a roll, which a crew that plays its Scores elsewhere does not make here."""
    crew = current(game)
    engine.require(crew.as_value(), "roll")
    if not crew.plays_scores:
        raise Refusal(
            "This crew does not play its Scores here. The GM can turn that on in Options."
        )
    return crew


def apply(game: Game, crew: Crew, step: engine.Step) -> str:
    """Store a step and its ledger lines. Returns how the tracks moved: "Friction 7 → 4"."""
    before, (after, lines) = crew.as_value(), step
    assign(crew, after)
    if lines:
        # What a line comes to depends on where the tracks stood, even if it leaves them there.
        game.depend_on(crew, *_TRACKS, "remainder")
    game.record(*(LedgerLine(crew=crew, cycle=crew.cycle, **asdict(line)) for line in lines))
    moves = [
        f"{track.title()} {getattr(before, track)} → {getattr(after, track)}"
        for track in _TRACKS
        if getattr(before, track) != getattr(after, track)
    ]
    return ", ".join(moves) or "the tracks stay as they are"


def announce(game: Game, code: str, wording: str, *, public: bool = True, **more: Any) -> None:
    game.log(say(Kind.CREW, code, wording, public=public, **more))


def found(
    game: Game, name: str, tier: int, friction: int = 0, entropy: int = 0, preset: str = ""
) -> None:
    """A `preset` names the campaign's Actions."""
    if not game.campaign.has_crew:
        raise Refusal("This campaign has no crew rules. Choose them in Settings.")
    if game.campaign.crew and game.campaign.crew.phase != Phase.BURNED_OUT:
        raise Refusal(f"{game.campaign.crew} is still in play.")
    crew = game.campaign.crew = game.create(Crew(name=name))
    # The factions go on with their own affairs, and have no view of a new crew.
    for clock in (each for each in game.all(Clock) if each.faction_id):
        clock.crew = crew
    for faction in game.all(Faction):
        faction.status, faction.courted = 0, False
    tracks = {"tier": tier, "friction": friction, "entropy": entropy}
    apply(game, crew, engine.correct(crew.as_value(), "Founded", **tracks))
    if preset:
        game.campaign.action_names = PRESETS[preset].split()
    game.label(f"founding {crew}")
    wording = "A crew is founded at Tier {tier}: {crew}."
    announce(game, "crew.founded", wording, tier=tier, crew=name)


def correct(game: Game, reason: str, name: str | None = None, **tracks: int) -> None:
    """Set by hand whichever of the name, Tier, Friction, its remainder and Entropy are given."""
    crew = in_play(game)
    game.label("the crew’s correction")
    if name and name != crew.name:
        announce(game, "crew.renamed", "{was} is now called {crew}.", was=crew.name, crew=name)
        crew.name = name
    if any(getattr(crew, track) != value for track, value in tracks.items()):
        _correct_tracks(
            game, crew, reason, {each: getattr(crew, each) for each in _TRACKS} | tracks
        )


def _correct_tracks(game: Game, crew: Crew, reason: str, tracks: dict[str, int]) -> None:
    before = crew.as_value()
    after, lines = engine.correct(before, f"Corrected: {reason}", **tracks)
    moved = apply(game, crew, (after, lines))
    if after.remainder != before.remainder:
        moved += f", left-over Friction {before.remainder} → {after.remainder}"
    # Players see the tracks move, and not the GM's reason.
    wording = "Corrected by hand: {tracks}."
    hidden: dict[str, Any] = {"public": False, "cover": wording.format(tracks=moved)}
    announce(game, "crew.corrected", wording, detail=reason, routine=True, tracks=moved, **hidden)


def configure(game: Game, **options: Any) -> None:
    crew = in_play(game)
    for name, value in options.items():
        setattr(crew, name, value)
    if options:
        game.label("the crew’s options")
        announce(
            game, "crew.configured", "The crew’s options are changed.", public=False, routine=True
        )


def restructure(game: Game, amount: int, how: str) -> None:
    crew = in_play(game)
    if not crew.entropy:
        raise Refusal("The crew has no Entropy to shed.")
    moved = apply(game, crew, engine.restructure(crew.as_value(), amount, f"Restructured: {how}"))
    game.label("the restructuring")
    wording = "The crew restructures: {tracks}."
    announce(game, "crew.restructured", wording, detail=how, tone=Tone.CALM, tracks=moved)


def relocate(game: Game, where: str) -> None:
    crew = in_play(game)
    step = engine.restructure(crew.as_value(), crew.entropy, f"Relocated: {where}")
    game.label("the relocation")
    wording, moved = "The crew relocates: {tracks}.", apply(game, crew, step)
    announce(game, "crew.relocated", wording, detail=where, tone=Tone.CALM, tracks=moved)


def burn_out(game: Game, how: str) -> None:
    crew = current(game)
    assign(crew, engine.burn_out(crew.as_value()))
    game.label("the burn-out")
    wording = "The crew burns out: {crew}."
    announce(game, "crew.burned_out", wording, detail=how, tone=Tone.HARM, crew=crew.name)
