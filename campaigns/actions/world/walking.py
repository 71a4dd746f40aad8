"""Going from place to place. Each step of the way is a turn like any other."""

from typing import Any

from campaigns import journal
from campaigns.actions.expedition import checks, expeditions, turns
from campaigns.actions.fights import encounters
from campaigns.actions.party import groups, packs
from campaigns.journal import Game
from campaigns.models import Exit, Expedition, Group, Place, Step
from rules.engine.errors import Refusal
from rules.engine.events import Kind, Tone, say
from rules.engine.roller import Faces, Roller
from rules.engine.words import sentence_case, steps, the
from rules.engine.world import corridors
from rules.models import Environment

# A longer walk pauses here, and can go on.
_MOST_STEPS = 100


def start_at(game: Game, place_id: int) -> None:
    """Put the whole party there. No time passes, and an expedition begins if none is under way."""
    place = game.get(Place, place_id)
    if not game.campaign.expedition_id:
        expeditions.begin(game, place.site.name[:80], None)
    for group in groups.every(game):
        encounters.walk_away(game, group.tag)
    groups.leave_site(game)
    expedition = expeditions.current(game)
    expedition.in_site, expedition.in_peril = True, True
    expedition.from_safety, expedition.heading = None, 0
    _arrive(game, game.create(Group(is_main=True, place=place)), place, "")
    packs.find_again(game, place.pk, None)
    game.label(f"starting at {place.name}")


def set_out(
    game: Game, name: str, environment: Environment | None, place_id: int | None = None
) -> None:
    """Begin an expedition. At a place, it takes that place's environment."""
    expeditions.begin(game, name, environment)
    if place_id:
        label = game.entry.label
        start_at(game, place_id)
        game.label(label)


def go(game: Game, group_id: int, exit_ids: list[int], faces: Faces = ()) -> None:
    """Along those exits, one after another. In a split party the group is only given the first."""
    is_split, group = bool(groups.manned(game)[1:]), game.get(Group, group_id)
    if not is_split:
        journal.play(game, "go", checks.typed(expeditions.current(game), faces), route=exit_ids)
    elif group.exit_id == exit_ids[0] and not group.progress:
        group.exit = None
        game.label("staying put")
    else:
        _give(game, group, exit_ids[0])
        game.label("the choice of an exit")


def go_on(game: Game, faces: Faces = ()) -> None:
    """Every group that has been given an exit, or is on its way."""
    journal.play(game, "go", checks.typed(expeditions.current(game), faces), route=[])


def turn_back(game: Game, group_id: int, faces: Faces = ()) -> None:
    group = game.get(Group, group_id)
    if not (group.progress and group.exit_id):
        raise Refusal("They are not on the way anywhere.")
    if game.get(Exit, group.exit_id).one_way:
        raise Refusal("That way is one-way, so there is no turning back.")
    given = checks.typed(expeditions.current(game), faces)
    journal.play(game, "go", given, route=[], turning=group_id)


def _give(game: Game, group: Group, exit_id: int) -> None:
    way = game.get(Exit, exit_id)
    ends = (way.origin_id,) if way.one_way else (way.origin_id, way.target_id)
    if group.at not in ends or group.progress:
        raise Refusal("That exit does not lead from where they are.")
    if way.secret and not way.found:
        raise Refusal("That exit has not been found yet.")
    if way.shut and not way.opened:
        raise Refusal(f"{sentence_case(the(way.label_at(group.place_id)))} is shut. Open it first.")
    if way.target_id is None and groups.every(game)[1:]:
        raise Refusal("The party leaves a site together. Bring the groups to one place first.")
    game.depend_on(way, "archived", "found", "opened")
    game.read_ahead(Place, way.origin_id, way.target_id)
    group.exit, group.returning = way, False


@journal.replayable("go")
def _go(game: Game, roller: Roller, route: list[int], turning: int | None = None) -> None:
    expedition = expeditions.current(game)
    if expedition.encounter and expedition.encounter.is_fight:
        raise Refusal("Nobody walks away in the middle of a fight. End the encounter first.")
    if not expedition.in_site:
        raise Refusal("The party is not in a site.")
    if turning:
        group = game.get(Group, turning)
        group.returning = not group.returning
    main, last_turn = groups.drop_empty(game)[0], expedition.turn + _MOST_STEPS
    expedition.camp_watches = None
    for exit_id in route or [0]:
        if exit_id:
            _give(game, main, exit_id)
        if not _travel(game, roller, expedition, last_turn):
            break
    # Only where they stop, so that a long walk does not tell of every pile that it passes.
    for group in groups.every(game):
        if group.at:
            packs.find_again(game, group.at, group.tag)
    turns.on_the_table(game, expedition, game.entry.label or "the journey")


def _travel(game: Game, roller: Roller, expedition: Expedition, last_turn: int) -> bool:
    """Until a group arrives or something stops them. True if nothing holds them where they are."""
    if not (moving := [each for each in groups.every(game) if each.exit_id]):
        raise Refusal("Nobody has been given an exit. Tap one first.")
    for group in moving:
        _depart(game, expedition, group)
    step = min((_step(game, each) for each in moving), key=game.campaign.seconds)
    expedition.step, arrived, stop = step, list[Group](), ""
    while not (arrived or stop):
        was_night = game.campaign.is_night
        game.log(*(told := turns.one_turn(game, roller, step)))
        arrived = [each for each in moving if _advance(game, each, game.campaign.seconds(step))]
        if turns.brings_encounter(told):
            stop = "An encounter stops the way"
        elif step == Step.WATCH and game.campaign.is_night and not was_night:
            stop = "Night falls"
        elif expedition.turn >= last_turn:
            stop = "A pause on the long way"
    is_met = [_reach_the_end(game, each) for each in arrived if not each.archived]
    if not arrived:
        wording, how_far = "{stop}: {how_far}.", "; ".join(_how_far(game, each) for each in moving)
        game.log(
            say(Kind.EXPEDITION, "way.stopped", wording, public=True, stop=stop, how_far=how_far)
        )
    return not (stop or any(is_met))


def _depart(game: Game, expedition: Expedition, group: Group) -> None:
    encounters.walk_away(game, group.tag)
    groups.depart(game, group)
    if game.get(Place, group.place_id).safe:
        expedition.in_peril = True


def _step(game: Game, group: Group) -> str:
    way = game.get(Exit, group.exit_id or 0)
    return way.step or game.get(Place, way.origin_id).site.step


def _advance(game: Game, group: Group, seconds: int) -> bool:
    """True if that takes it to the end."""
    if group.returning:
        group.progress = max(0, group.progress - seconds)
        return not group.progress
    group.progress += seconds
    length = game.get(Exit, group.exit_id or 0).steps * game.campaign.seconds(_step(game, group))
    return group.progress >= length


def _how_far(game: Game, group: Group) -> str:
    """It names where they are going only if they have been there."""
    way, step = game.get(Exit, group.exit_id or 0), _step(game, group)
    far_id = way.other_end(group.place_id)
    far = game.get(Place, far_id) if far_id else None
    goal = f"to {far.name}" if far and far.visited else f"along {the(way.label_at(group.place_id))}"
    done = group.progress // game.campaign.seconds(step)
    return f"{done} of {steps(way.steps, step)} {goal}"


def _reach_the_end(game: Game, group: Group) -> bool:
    """True if creatures that the party has met before are waiting there."""
    way = game.get(Exit, group.exit_id or 0)
    how = "by turning back" if group.returning else f"by {the(way.label_at(group.place_id))}"
    end_id = group.place_id if group.returning else way.other_end(group.place_id)
    if end_id is None:
        name = game.get(Place, group.place_id).site.name
        groups.leave_site(game)
        game.label("leaving the site")
        wording = "The party leaves the site."
        game.log(say(Kind.EXPEDITION, "site.left", wording, public=True, detail=how, aside=name))
        return True
    place = game.get(Place, end_id)
    _arrive(game, group, place, how)
    game.label(f"the way to {place.in_a_sentence}")
    return bool(place.survivors)


def _arrive(game: Game, group: Group, place: Place, how: str) -> None:
    group.place, group.exit, group.progress, group.returning = place, None, 0, False
    place.visited = True
    game.depend_on(place, "archived")
    who = groups.members(game, group) if groups.every(game)[1:] else []
    wording = "The party reaches {place}."
    if who:
        wording = f"{{who}} {'reach' if who[1:] else 'reaches'} {{place}}."
    tone = Tone.CALM if place.safe else Tone.PLAIN
    told: dict[str, Any] = {"detail": how, "tone": tone, "who": who, "place": place.in_a_sentence}
    game.log(say(Kind.EXPEDITION, "place.reached", wording, public=True, **told))
    groups.join_up(game, group)
    settle(game)
    if all(each.at and game.get(Place, each.at).safe for each in groups.every(game)):
        expeditions.current(game).in_peril = False


def settle(game: Game) -> None:
    """Each group takes its place's environment, and the expedition the main group's."""
    for group in groups.every(game):
        place = game.get(Place, group.place_id)
        site = game.tracker.watch(place.site)
        group.environment_id = place.environment_id or site.environment_id
        if group.is_main:
            expedition = expeditions.current(game)
            expedition.environment_id = group.environment_id
            expeditions.set_step(game, expedition, site.step)


def find(game: Game, exit_id: int, place_id: int) -> None:
    """A secret exit is found, or else a shut one opened. No time passes."""
    way = game.get(Exit, exit_id)
    label = the(way.label_at(place_id))
    if way.secret and not way.found:
        _clear(game, way, "secret", "found")
        code, wording = "exit.found", "Found: {exit}."
    elif way.shut and not way.opened:
        _clear(game, way, "shut", "opened")
        code, wording = "exit.opened", "Opened: {exit}."
    else:
        raise Refusal("That exit is open already.")
    game.label(f"{'opening' if way.opened else 'finding'} {label}")
    game.log(say(Kind.EXPEDITION, code, wording, public=True, tone=Tone.CALM, exit=label))


def _clear(game: Game, way: Exit, barrier: str, cleared: str) -> None:
    """With the other exits of its site that only the same door bars."""
    drawn = Exit.objects.filter(origin__site=way.origin.site_id, archived=False) if way.path else ()
    barred = {e.pk: e.path for e in drawn if getattr(e, barrier) and not getattr(e, cleared)}
    clear = (each.path for each in drawn if each.pk not in barred)
    for pk in {way.pk, *corridors.cleared_with(way.path, barred, clear)}:
        setattr(game.get(Exit, pk), cleared, True)
