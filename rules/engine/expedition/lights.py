"""What a check can do to the party's lights."""

from dataclasses import replace
from typing import Any

from rules.engine.events import Event, Kind, Tone, say
from rules.engine.expedition.scene import Resolved, Scene
from rules.engine.words import duration


def gutter(scene: Scene) -> Resolved:
    """Each has half of its time left."""
    if not scene.lights:
        return scene, [_nothing_burns("The lights would gutter")]
    halved = tuple(replace(light, left=(light.left + 1) // 2) for light in scene.lights)
    changes = (
        f"{was.name}: {duration(was.left)} → {duration(now.left)}"
        for was, now in zip(scene.lights, halved, strict=True)
    )
    event = _harm(
        "light.guttered",
        "The lights gutter, and lose half of their time.",
        detail=" · ".join(changes),
        about=[each for light in halved for each in light.about],
    )
    return replace(scene, lights=halved), [event]


def burn_out(scene: Scene) -> Resolved:
    """The one with the least left is spent. Of two alike, it is the one that was lit first."""
    if not scene.lights:
        return scene, [_nothing_burns("A light would go out")]
    least = min(scene.lights, key=lambda light: (light.left, light.id))
    lights = tuple(replace(each, left=0) if each is least else each for each in scene.lights)
    detail, about = f"it had {duration(least.left)} left", list(least.about)
    event = _harm("light.spent", "Burned out: {name}.", detail=detail, name=least.name, about=about)
    return replace(scene, lights=lights), [event]


def _harm(code: str, wording: str, **more: Any) -> Event:
    return say(Kind.TIMER, code, wording, public=True, tone=Tone.HARM, **more)


def _nothing_burns(what: str) -> Event:
    return say(Kind.TIMER, "light.none", "{what}, but none is lit.", public=True, what=what)
