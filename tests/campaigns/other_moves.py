"""More moves for random play. Each is how often it is tried, an action, and its arguments."""

from dataclasses import replace

from campaigns.actions.crew import clocks, debts, downtime, factions, group_rolls, preparations
from campaigns.actions.expedition import checks, rulesets
from campaigns.actions.party import characters, groups
from campaigns.actions.world import contents, keys, pages, people, sites, walking
from campaigns.models import Character, Clock, Debt, Exit, Faction, Foe, Group, Page, Place
from rules.engine.rulesets import Ruleset
from rules.forms.bestiary import Bestiary
from rules.importers.factions import FactionDraft
from rules.importers.world import read_site
from tests.campaigns.sites.helpers import BARROW
from tests.rules.odds.test_own_rulesets import any_ruleset


def some(game, random, *models):
    """One row of each, or a blank where there is none, which its action refuses."""
    return [random.choice(game.all(model) or [model(pk=0)]) for model in models]


def in_the_world(game, random):
    who, place, group, page, foe = some(game, random, Character, Place, Group, Page, Foe)
    ways = [each for each in game.all(Exit) if group.place_id in (each.origin_id, each.target_id)]
    way, bestiary = random.choice(ways or [Exit(pk=0)]), Bestiary(None)
    offer = random.choice(
        (group.pk and game.get(Place, group.place_id).offers()) or [("survivors", "")]
    )
    text = f"Odo (4 HP, 11 STR, oar (d6))\n\nHe knows [[{who}]] and [[Odo]]."
    return [
        (0 if place.pk else 25, keys.import_site, read_site(BARROW), None, {}),
        (1 if group.pk else 15 * bool(place.pk), walking.start_at, place.pk),
        (12 * bool(way.pk), walking.go, group.pk, [way.pk]),
        (2 * bool(group.pk), walking.go_on),
        (
            2 * bool(way.pk),
            lambda game: walking.find(game, exit_id=way.pk, place_id=group.place_id),
        ),
        (
            2 * bool(group.pk),
            lambda game: groups.split(game, group_id=group.pk, character_ids=[who.pk]),
        ),
        (1, groups.rejoin, group.pk),
        (3 * bool(group.pk), contents.play, group.place_id, *offer, bestiary),
        (0.5, sites.remove_place, place.pk),
        (2, lambda game: pages.add(game, name="Odo", text=text)),
        (1, lambda game: pages.edit(game, page.pk, name=f"Page {random.random()}")),
        (2, pages.reveal, page.pk, random.choice([[], [who.pk]])),
        *((1, each, page.pk) for each in (pages.hide, pages.remove)),
        (2, people.bring, page.pk, "", bestiary),
        (1, people.make_page, foe.pk),
    ]


def of_the_rules(game, random):
    [who], pool = some(game, random, Character), any_ruleset(random.randrange(100))
    own = replace(pool, name="Own", switches=(("Alarm", 2),))
    return [
        (1, rulesets.play_by, Ruleset(own)),
        (1, checks.switch, "Alarm", random.random() < 0.5),
        (
            1,
            lambda game: rulesets.define_condition(
                game, "Cold", fills_slot=True, cleared_by="night"
            ),
        ),
        (1, characters.add_conditions, who.pk, "Cold"),
    ]


def among_factions(game, random):
    who, other, faction, debt = some(game, random, Character, Character, Faction, Debt)
    theirs = [each.pk for each in game.all(Clock) if each.faction_id]
    stakes = {"action": 0, "position": "risky", "effect": "great", "price": "", "apart": True}
    return [
        (2, factions.add_all, [FactionDraft(f"House {random.randrange(9)}", 2)]),
        (1, factions.shift, faction.pk, random.choice([-2, 1])),
        (bool(faction.pk), lambda game: clocks.add(game, name="Plot", faction_id=faction.pk)),
        (2 * bool(theirs), factions.roll_clocks, theirs),
        (0.5, factions.remove, faction.pk),
        (1, lambda game: debts.add(game, name="Bank", amount=3)),
        (1, debts.pay, debt.pk, 2),
        (1, preparations.carry, who.pk, 5, "Rope"),
        (1, downtime.recover, who.pk, None, 0),
        (who != other, lambda game: group_rolls.begin(game, who.pk, [other.pk], [], {}, **stakes)),
        (1, group_rolls.answer, who.pk, [], ()),
    ]
