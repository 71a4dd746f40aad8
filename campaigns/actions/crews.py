"""Founding a crew, its tracks, and its Entropy. Scores and Downtime have their own modules."""

from dataclasses import asdict
from typing import Any

from campaigns.journal import Game
from campaigns.models import Crew, LedgerLine
from rules.engine import crew as engine
from rules.engine.crew import Phase
from rules.engine.errors import Refusal
from rules.engine.events import Event, Kind, Tone
from rules.engine.words import sentence
from rules.fields import assign


def current(game: Game) -> Crew:
    campaign = game.campaign
    if not (campaign.has_crew and campaign.crew_id):
        raise Refusal("This campaign has no crew yet.")
    crew = game.get(Crew, campaign.crew_id)
    # A step makes sense only in its own part of the cycle, and so does its undo.
    game.depend_on(campaign, "crew_id")
    game.depend_on(crew, "phase", "cycle")
    return crew


def apply(game: Game, crew: Crew, step: engine.Step) -> str:
    """Store a step and its ledger lines. Returns how the tracks moved: "Friction 7 → 4"."""
    before, (after, lines) = crew.as_value(), step
    assign(crew, after)
    game.record(*(LedgerLine(crew=crew, cycle=crew.cycle, **asdict(line)) for line in lines))
    moves = [
        f"{track.title()} {getattr(before, track)} → {getattr(after, track)}"
        for track in ("tier", "friction", "entropy")
        if getattr(before, track) != getattr(after, track)
    ]
    return ", ".join(moves) or "the tracks stay as they are"


def tell(game: Game, text: str, detail: str = "", *, public: bool = True, **more: Any) -> None:
    game.tell(Event(Kind.CREW, sentence(text), detail, public=public, **more))


def found(game: Game, name: str, tier: int, friction: int = 0, entropy: int = 0) -> None:
    if not game.campaign.has_crew:
        raise Refusal("This campaign has no crew rules. Choose them in Settings.")
    if game.campaign.crew and game.campaign.crew.phase != Phase.BURNED_OUT:
        raise Refusal(f"{game.campaign.crew} is still in play.")
    crew = game.campaign.crew = game.create(Crew(name=name))
    tracks = {"tier": tier, "friction": friction, "entropy": entropy}
    apply(game, crew, engine.correct(crew.as_value(), "Founded", **tracks))
    game.label(f"founding {crew}")
    tell(game, f"A crew is founded at Tier {tier}: {crew}")


def correct(game: Game, reason: str, name: str | None = None, **tracks: int) -> None:
    """Set by hand whichever of the name, Tier, Friction and Entropy are given."""
    crew = current(game)
    now = {"tier": crew.tier, "friction": crew.friction, "entropy": crew.entropy}
    game.label("the crew’s correction")
    if name and name != crew.name:
        tell(game, f"{crew} is now called {name}")
        crew.name = name
    if now | tracks != now:
        step = engine.correct(crew.as_value(), f"Corrected: {reason}", **now | tracks)
        text = f"Corrected by hand: {apply(game, crew, step)}."
        # Players see the tracks move, and not the GM's reason.
        tell(game, text, reason, public=False, cover=text, routine=True)


def restructure(game: Game, amount: int, how: str) -> None:
    crew = current(game)
    if not crew.entropy:
        raise Refusal("The crew has no Entropy to shed.")
    moved = apply(game, crew, engine.restructure(crew.as_value(), amount, f"Restructured: {how}"))
    game.label("the restructuring")
    tell(game, f"The crew restructures: {moved}", how, tone=Tone.CALM)


def relocate(game: Game, where: str) -> None:
    crew = current(game)
    step = engine.restructure(crew.as_value(), crew.entropy, f"Relocated: {where}")
    game.label("the relocation")
    tell(game, f"The crew relocates: {apply(game, crew, step)}", where, tone=Tone.CALM)


def burn_out(game: Game, how: str) -> None:
    crew = current(game)
    assign(crew, engine.burn_out(crew.as_value()))
    game.label("the burn-out")
    tell(game, f"The crew burns out: {crew}", how, tone=Tone.HARM)
