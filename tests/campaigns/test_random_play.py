"""Properties that hold whatever is done, in whatever order, by the GM or a player."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db.models import Sum

from campaigns import journal, models
from campaigns.actions import campaigns
from campaigns.actions.crew import (
    clocks,
    counters,
    crews,
    downtime,
    fortunes,
    friction_table,
    members,
    score_rolls,
    scores,
)
from campaigns.actions.expedition import checks, expeditions, turns, way_home
from campaigns.actions.fights import attacks, encounters, wounds
from campaigns.actions.fights.attacks import Manner
from campaigns.actions.party import characters, items, packs, sheet_import, timers
from campaigns.models import Band, Campaign, Character, Clock, Event, Foe, Item
from rules.engine import dice, procedures
from rules.engine.creatures import Attack, Creature
from rules.engine.crew import score
from rules.engine.crew.cycle import Fallout, Magnitude
from rules.engine.crew.score import Effect, Position
from rules.engine.errors import Refusal
from rules.engine.expedition import breather
from rules.engine.party import inventory
from rules.engine.party.sheet import sheet
from rules.models import CrewRuleset, Environment, Gear, Operation, Ruleset, Upkeep
from tests.campaigns import other_moves
from tests.campaigns.helpers import latest_play, state
from tests.campaigns.town import helpers

pytestmark = pytest.mark.slow

RAT = Creature("Rat", 2, attacks=(Attack("bite", (6,)),))


def moves(game, random):
    """Everything that might be tried next, each with how often."""
    pick, party = random.choice, game.party
    who, item = pick(game.all(Character)), pick(game.all(Item))
    slot = pick(sheet(party, party.characters[item.carrier_id or who.pk]).slots)
    gear, operation = pick(Gear.objects.all()), pick(Operation.objects.all())
    latest = latest_play(game.campaign)
    event = latest and latest.events.exclude(key="").first()
    meal = breather.Plan(who.pk, item.pk if item.is_ration else None)
    clock = Clock.objects.filter(campaign=game.campaign, archived=False).first()
    foe, band = (pick(game.all(model) or [model(pk=0)]) for model in (Foe, Band))
    attack = str(next(iter(band.as_value().attacks), ""))
    return [
        (1, encounters.bring, "Rat", RAT, dice.parse("1d4"), True, None),
        (0.5, encounters.end, "fled"),
        (5 * bool(foe.pk), attacks.by_character, who.pk, None, [foe.pk], Manner(enhanced=True)),
        (3 * bool(band.pk), attacks.by_creature, band.pk, attack, [who.pk], Manner()),
        (1, wounds.aid, who.pk),
        (1, wounds.harm, [who.pk], "1d6", "A pit", "save2", "guard"),
        *helpers.moves(game, random),
        *other_moves.in_the_world(game, random),
        *other_moves.of_the_rules(game, random),
        *other_moves.among_factions(game, random),
        (8, turns.next_turn, "turn"),
        (2, lambda game: checks.correct(game, pool=6)),
        (2, turns.pass_turns, "round", 5),
        (2, turns.take_breather, "turn", [meal]),
        (
            3 * bool(event),
            turns.change,
            event and event.pk,
            {"victim": who.pk, "slot": slot.number},
        ),
        (1, expeditions.travel, pick(Environment.objects.all())),
        (1, expeditions.begin, "Again", None),
        (0.3, expeditions.end),
        (1, turns.call),
        (1, turns.camp, []),
        (1, way_home.set_distance, random.randint(0, 4), pick([-1, 0, 1])),
        (1, lambda game: timers.start(game, "Flare", 3000, is_light=True)),
        (1, timers.start, "Ward", 900),
        (1, lambda game: campaigns.configure(game, ruleset=pick(Ruleset.objects.all()))),
        (4, items.add, who.pk, [Item(**gear.traits())]),
        (5, items.move, item.pk, slot.holder, slot.offset),
        (4, packs.send, item.pk, who.pk),
        (3, items.log_mishap, item.pk),
        (1, lambda game: items.edit(game, item.pk, size=random.randint(0, 3))),
        *((1, packs.send, item.pk, to) for to in ("stash", "ground", "discarded")),
        *((1, each, item.pk) for each in (items.spend, items.light)),
        (1, characters.take_damage, who.pk, 3, "save1"),
        (1, lambda game: characters.create(game, name="Pell", kit=True)),
        (4, scores.start, "Job", operation),
        (2, scores.add_friction, 2, "alarm"),
        (2, scores.burn, ["jam"] * random.randint(1, 3)),
        (4, scores.end, Fallout(pick(list(Magnitude)), reduction=random.randint(0, 2))),
        (3, downtime.reduce_friction, who.pk, Upkeep.objects.first(), 0, 2),
        (3, downtime.end),
        (1, lambda game: clocks.add(game, name="Refit", segments=4, filled=3, reward=1)),
        (bool(clock), clocks.tick, clock and clock.pk, 1),
        (3, score_rolls.act, who.pk, 0, Position.DESPERATE, Effect.GREAT, [score.push(who.ref)]),
        (
            1,
            score_rolls.act,
            who.pk,
            1,
            Position.RISKY,
            Effect.LIMITED,
            [],
            [pick(game.all(Character)).pk],
        ),
        (2, fortunes.resist, who.pk, 0),
        (1, fortunes.engage),
        (1, scores.set_stakes, "controlled"),
        (2, members.harm, who.pk, random.randint(1, 3)),
        (1, downtime.indulge, who.pk),
        (1, lambda game: clocks.add(game, name="Alarm", segments=4, for_score=True)),
        (1, lambda game: counters.add(game, name="Load", each=True)),
        *((2, counters.adjust, each.pk, 1, who.pk) for each in game.all(models.Counter)),
        (0.5, friction_table.copy),
        (1, crews.restructure, 2, "debts"),
        (1, lambda game: crews.correct(game, "oops", friction=random.randint(0, 8))),
    ]


def play(table, random, *, by_gm=True):
    with suppress(Refusal), journal.write(table.campaign, journal.Author("x", by_gm)) as game:
        offered = moves(game, random)
        _, action, *arguments = random.choices(offered, [move[0] for move in offered])[0]
        action(game, *arguments)


def marks(table):
    """Stress, harm and each character's counters. A blank row means what none does."""
    crew = models.Member.objects.filter(character__campaign=table.pk)
    held = models.Holding.objects.filter(character__campaign=table.pk, value__gt=0)
    marked = {each.pk: (each.stress, each.traumas, each.harm) for each in crew}
    return {pk: each for pk, each in marked.items() if any(each)}, list(held.values())


def assert_sound(table):
    with journal.write(table.campaign, journal.Author("check")) as game:
        party = game.party
    inventory.validate(party)
    for character in party.characters.values():
        carried = [item for item in party.items.values() if party.carrier(item) == character]
        slots = sheet(party, character).slots
        assert sum(item.size for item in carried) == sum(slot.item is not None for slot in slots)
    crew = table.crew
    sums = crew.ledger.filter(entry__standing=True).aggregate(
        Sum("tier"), Sum("friction"), Sum("entropy")
    )
    assert list(sums.values()) == [crew.tier, crew.friction, crew.entropy]


SEEDS = [
    pytest.param((seed, key), id=key, marks=[] if seed else [pytest.mark.postgresql])
    for seed, key in enumerate(procedures.BY_KEY)
]


@pytest.fixture(params=SEEDS)
def random(request, monkeypatch, table):
    """A seed for each procedure, which is where play starts."""
    seed, key = request.param
    Campaign.objects.filter(pk=table.pk).update(ruleset=Ruleset.objects.get(draft=key))
    monkeypatch.setattr("campaigns.journal.game.RANDOM", Random(seed))
    return Random(seed)


@pytest.fixture
def table(cast):
    table = cast.stair
    table.act(campaigns.configure, crew_ruleset=CrewRuleset.objects.get())
    table.act(crews.found, "The Heron", tier=1)
    table.campaign.entries.update(changes=None)
    return table


def test_any_run_of_actions_undone_gives_the_starting_state_and_redone_the_last(table, random):
    first = state(table), marks(table)
    for _ in range(70):
        play(table, random)
        assert_sound(table)
    last = state(table), marks(table)
    assert last != first
    while journal.next_steps(table.campaign)[0]:
        table.undo()
    assert (state(table), marks(table)) == first
    while journal.next_steps(table.campaign)[1]:
        table.redo()
    assert (state(table), marks(table)) == last


def test_undo_in_any_order_keeps_the_slots_and_the_ledger_sound(table, random):
    undone = 0
    for _ in range(70):
        play(table, random, by_gm=random.random() < 0.5)
        entry = random.choice(table.campaign.entries.order_by("-id")[:6])
        if random.random() < 0.5:
            undone += table.post("undo", entry).status_code == 303
        assert_sound(table)
    assert undone > 5


def test_no_item_vanishes_without_the_journal_saying_so(table, random):
    for step in range(50):
        if step == 25 and table.expedition:
            table.do("end")
        play(table, random)
        if random.random() < 0.5:
            item = random.choice(Item.objects.filter(campaign=table.pk, archived=False))
            table.post(random.choice(["drop", "spend", "mishap"]), item)
        elif least := Item.objects.filter(campaign=table.pk, archived=False, kind="consumable"):
            table.post("spend", least.earliest("uses", "id"))
    gone = Item.objects.filter(campaign=table.pk, archived=True)
    assert len(gone) > 1
    for item in gone:
        last = Event.objects.filter(entry__standing=True).involving(item=item).last()
        assert last.code in (
            "item.dropped",
            "item.used",
            "item.depleted",
            "guard.rerolled",
            "item.sold",
        ), item


def in_force(campaign):
    """The entries that stand, each Change after the versions that it was made on."""
    entries = campaign.entries.filter(kind__in=("edit", "play")).in_bulk()
    standing = [entry for entry in entries.values() if entry.standing]
    for entry in standing:
        if entry.replaces:
            standing.append(entries[entry.replaces])
    return sorted(standing, key=lambda entry: entry.pk)


def add_up(start, entries):
    """Each entry must find just what it found when it was made, or another was cancelled."""
    rows = {(model, row["id"]): dict(row) for model, held in start.items() for row in held}
    for entry in entries:
        for change in entry.changes or []:
            if change["model"] in start:
                row = rows.setdefault((change["model"], change["id"]), {"archived": True})
                assert {name: row.get(name) for name in change["before"]} == change["before"], entry
                made = "id" in change["after"]
                row |= {
                    name: change["after"][name] for name in change["after" if made else "before"]
                }
    return {key: row for key, row in rows.items() if not row["archived"]}


def test_the_state_is_what_the_standing_entries_add_up_to(table, random):
    def rows():
        return {model: held for model, held in state(table).items() if model != "Campaign"}

    start, done = rows(), Counter()
    for _ in range(90):
        play(table, random, by_gm=random.random() < 0.7)
        if random.random() < 0.5:
            entry = random.choice(table.campaign.entries.order_by("-id")[:8])
            done[entry.kind] += table.post("undo", entry).status_code == 303
    assert add_up(start, in_force(table.campaign)) == add_up(rows(), [])
    assert_sound(table)
    assert done["edit"] + done["play"] > 5
    assert done["undo"]


# What brings coins into play or takes them out, with its sign and the value that says how many.
COINS = {
    "coins.found": (1, "amount"),
    "item.sold": (1, "takings"),
    "bought": (-1, "cost"),
    "town.paid": (-1, "total"),
    "wages": (-1, "wages"),
}


def wealth(table):
    campaign = table.campaign
    pockets = Character.objects.filter(campaign=table.pk, archived=False).exclude(role="beast")
    return campaign.purse - campaign.owed + sum(pockets.values_list("coins", flat=True))


def whereabouts(table):
    rows = Item.objects.filter(campaign=table.pk, archived=False).select_related("container")
    return {each.pk: each.carrier_id or (each.container or each).spot for each in rows}


def test_every_coin_and_item_is_accounted_for_after_each_step(table, random):
    phone, moved, spent = table.join("Isolde"), 0, 0
    isolde = table.character("Isolde").pk
    for step in range(90):
        if step == 45 and table.expedition:
            table.do("end")
        coins, places, last = wealth(table), whereabouts(table), table.campaign.entries.latest("id")
        if step % 30 == 1:
            table.act(sheet_import.add_list, None, "2d6 gp")
        elif step % 3:
            play(table, random)
        else:
            route = random.choice(["hand-over", "drop", "haul", "sell", "stash"])
            phone.post(route, random.choice(list(places)), character_id=isolde)
        entries = table.campaign.entries.filter(pk__gt=last.pk)
        if any(each.replaces for each in entries):
            continue
        events = Event.objects.filter(entry__in=entries)
        told = [(COINS[each.code], each.values) for each in events if each.code in COINS]
        assert wealth(table) - coins == sum(sign * values[name] for (sign, name), values in told)
        spent += len(told)
        now = whereabouts(table)
        for pk in (pk for pk in places.keys() | now.keys() if places.get(pk) != now.get(pk)):
            item, moved = Item.objects.get(pk=pk), moved + 1
            named = events.involving(item=item) or events.involving(item=item.container_id or 0)
            assert named or events.filter(code__in=("expedition.ended", "character.removed")), item
    assert moved > 5
    assert spent
