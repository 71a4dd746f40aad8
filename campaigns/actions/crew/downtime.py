from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from campaigns.actions.crew import clocks, counters, crews, debts, factions, members, scores
from campaigns.journal import Game
from campaigns.models import (
    Boon,
    Character,
    Clock,
    Crew,
    DowntimeAction,
    Faction,
    FrictionRoll,
    Item,
)
from rules.engine.crew import action_roll, stress
from rules.engine.crew import cycle as engine
from rules.engine.crew.cycle import Phase
from rules.engine.errors import Refusal
from rules.engine.events import Tone
from rules.engine.party import mishaps
from rules.engine.roller import Faces
from rules.engine.words import dice_count, pool_size
from rules.models import Upkeep
from rules.models.crew import EventCells


def _begin(game: Game, character_id: int) -> tuple[Crew, Character, DowntimeAction]:
    crew, character = crews.current(game), game.get(Character, character_id)
    engine.require(crew.as_value(), "take a downtime action", Phase.DOWNTIME)
    taken = DowntimeAction(crew=crew, cycle=crew.cycle, character=character)
    game.record(taken)
    game.label(f"{character}’s action")
    return crew, character, taken


def _roll(game: Game, pool: int, faces: Faces) -> list[int]:
    return list(game.roller({"action": faces}).faces("action", action_roll.dice_rolled(pool)))


def _roll_action(
    game: Game, taken: DowntimeAction, action: int, bonus: int, faces: Faces
) -> tuple[action_roll.Reading, str]:
    """The reading, and the small print that says how it came about."""
    name, rating = game.campaign.action_names[action], taken.character.ratings[action]
    return _roll_for(game, taken, name, rating + bonus, faces)


def _roll_for(
    game: Game, taken: DowntimeAction, name: str, dice: int, faces: Faces
) -> tuple[action_roll.Reading, str]:
    taken.pool = dice
    taken.faces = _roll(game, taken.pool, faces)
    reading = action_roll.read(taken.pool, taken.faces)
    typed = " (typed)" if faces else ""
    read = "a critical" if reading.critical else f"a {reading.die}"
    return reading, f"{name}, {pool_size(taken.pool)}{typed} · {read}"


def reduce_friction(
    game: Game,
    character_id: int,
    upkeep: Upkeep,
    action: int,
    bonus: int = 0,
    faces: Faces = (),
    faction_id: int | None = None,
    debt_id: int | None = None,
    pay: int = 0,
    costs_coin: bool = False,
) -> None:
    """It can also court a faction, pay toward a debt, or cost a Coin."""
    crew, character, taken = _begin(game, character_id)
    reading, how = _roll_action(game, taken, action, bonus, faces)
    step = engine.reduce_friction(crew.as_value(), reading.effect, f"{character}: {upkeep}")
    told: dict[str, Any] = {
        "who": character.ref,
        "upkeep": upkeep.name,
        "tracks": crews.apply(game, crew, step),
    }
    if faction_id:
        told["aside"] = f"with {game.get(Faction, faction_id)}"
    detail = f"{how} removes {reading.effect}"
    if reading.critical:
        detail += ", and earns a boon"
    wording = "{who} sees to {upkeep}: {tracks}."
    crews.announce(game, "downtime.reduced", wording, detail=detail, tone=Tone.CALM, **told)
    if reading.critical:
        game.create(Boon(crew=crew, character=character))
    if faction_id and reading.die == 6:
        game.get(Faction, faction_id).courted = True
    if debt_id and pay:
        debts.pay(game, debt_id, pay)
    if costs_coin:
        counters.spend_coin(game, 1)
    game.label(f"{character}’s action")


def recover(
    game: Game,
    character_id: int,
    healer_id: int | None,
    action: int,
    bonus: int = 0,
    faces: Faces = (),
) -> None:
    """`healer_id` is 0 for an outsider, whose dice are the `bonus`, and None for nobody."""
    _, patient, taken = _begin(game, character_id)
    if not members.of(game, patient).harm:
        raise Refusal(f"{patient} has no harm to recover from.")
    name, rating = "Untreated" if healer_id is None else "A healer", 0
    if healer_id:
        healer = game.get(Character, healer_id)
        name, rating = f"{healer}’s {game.campaign.action_names[action]}", healer.ratings[action]
    reading, how = _roll_for(game, taken, name, rating + bonus, faces)
    marked = members.mark(game, patient, {None: 1, character_id: 2}.get(healer_id, 0))
    members.heal(game, patient, reading.effect, f"{how} fills {reading.effect} · {marked}")
    game.log(*marked.trauma)


def work_on(
    game: Game, character_id: int, clock_id: int, action: int, bonus: int = 0, faces: Faces = ()
) -> None:
    _, character, taken = _begin(game, character_id)
    clock = game.get(Clock, clock_id)
    # To refuse work on a hidden clock would tell that it is full.
    if clock.done and clock.shows_progress:
        raise Refusal("That project is finished already.")
    reading, how = _roll_action(game, taken, action, bonus, faces)
    clocks.fill(game, clock, reading.effect, f"{how} fills {reading.effect}", by=character)


def indulge(game: Game, character_id: int, bonus: int = 0, faces: Faces = ()) -> None:
    """Roll the lowest attribute, and clear the die read."""
    _, character, taken = _begin(game, character_id)
    rated = zip(
        stress.attributes(character.ratings), crews.playing(game).attribute_names, strict=True
    )
    rating, attribute = min(rated, key=itemgetter(0))
    reading, how = _roll_for(game, taken, attribute, rating + bonus, faces)
    taken.vice, cleared = True, members.mark(game, character, -reading.die)
    over = reading.die > cleared.was
    crews.announce(
        game,
        "vice.overindulged" if over else "vice.indulged",
        f"{{who}} {'overindulges' if over else 'indulges a vice'}: stress {{was}} → {{now}}.",
        detail=f"{how} clears {reading.die}" + (", which is more than was marked" if over else ""),
        tone=Tone.HARM if over else Tone.CALM,
        who=character.ref,
        was=cleared.was,
        now=cleared.now,
    )


def _go_without(game: Game, character: Character) -> None:
    marked = members.mark(game, character, len(members.of(game, character).trauma_names))
    wording = "{who} goes without their vice: {stress}."
    who, stressed = character.ref, str(marked)
    crews.announce(game, "vice.skipped", wording, tone=Tone.HARM, who=who, stress=stressed)
    game.log(*marked.trauma)


def repair(game: Game, character_id: int, item_id: int) -> None:
    _, character, _ = _begin(game, character_id)
    item = game.get(Item, item_id).as_value()
    game.party, event = mishaps.repair(game.party, item, downtime=True, by=character.ref)
    game.log(event)


def do_other(game: Game, character_id: int, what: str) -> None:
    _, character, _ = _begin(game, character_id)
    who, detail = character.ref, "a downtime action"
    crews.announce(game, "downtime.other", "{who}: {what}.", detail=detail, who=who, what=what)


def name_boon(game: Game, boon_id: int, text: str) -> None:
    boon = game.get(Boon, boon_id)
    boon.text = text
    game.label("naming the boon")
    who = boon.character.ref
    crews.announce(game, "boon.named", "A boon: {boon}.", tone=Tone.CALM, who=who, boon=text)


def use_boon(game: Game, boon_id: int) -> None:
    boon = game.get(Boon, boon_id)
    boon.archived = True
    game.label("the use of the boon")
    who = boon.character.ref
    crews.announce(game, "boon.used", "A boon is used: {boon}.", who=who, boon=str(boon))


def end(
    game: Game,
    operation: EventCells | None = None,
    faces: Faces = (),
    craving: Iterable[int] = (),
    ally_id: int | None = None,
) -> None:
    """Settle, and make the Friction Roll. Those `craving` take stress for skipping their vice.

    `ally_id` is a faction that expected a concession.
    """
    crew = crews.current(game)
    if ally_id:
        factions.shift(game, ally_id, -1, "allies expect concessions")
    for character_id in craving:
        _go_without(game, game.get(Character, character_id))
    before = crew.as_value()
    moved = crews.apply(game, crew, engine.settle(before))
    pool = engine.friction_pool(before, crew.as_value(), game.campaign.crew_rules)
    crew.roll = roll = game.create(FrictionRoll(pool=pool, faces=_roll(game, pool, faces)))
    tone = Tone.HARM if engine.overflow(before) else Tone.CALM
    crews.announce(game, "downtime.ended", "Downtime ends: {tracks}.", tone=tone, tracks=moved)
    shown = f"{dice_count(pool)}: {' '.join(map(str, roll.faces))}"
    crews.announce(
        game,
        "friction.rolled",
        "The Friction Roll: {result}.",
        detail=shown,
        public=False,
        cover="The Friction Roll is made.",
        result=roll.result.label,
    )
    if operation:
        scores.pick_column(game, operation)
    game.label("the end of Downtime")
