"""Fills an empty database by playing, and prints who can do what as JSON.

python -m tests.bench.seed CAMPAIGNS PHONES_EACH TURNS [WORLDS]
"""

# ruff: noqa: E402
import json
import sys
import timeit

import django

django.setup()

from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from django.db import connection
from django.test import Client

from campaigns import journal
from campaigns.actions import campaigns
from campaigns.actions.crew import scores
from campaigns.actions.expedition import expeditions, turns
from campaigns.actions.fights import encounters
from campaigns.actions.party import characters, items, timers
from campaigns.actions.people import seats
from campaigns.actions.samples import long_haul
from campaigns.actions.world import keys, pages, walking
from campaigns.models import Item, Page, Place
from campaigns.presenters import player
from campaigns.presenters.expedition import outlook
from rules.engine import dice
from rules.engine.creatures import Creature
from rules.importers.pictures import prepare
from rules.importers.world import read_site
from rules.importers.world.notebook import Notebook, PageDraft
from rules.models import CrewRuleset, Environment, Operation, Ruleset
from tests.pictures import image

GM = journal.Author("gm")


def gear():
    """Twenty slots, all filled, with nothing that runs out however long the game."""
    return [
        Item(name="Great pack", kind="container", capacity=10),
        *(Item(name=f"Tool {n}") for n in range(16)),
        *(Item(name=f"Jewel {n}", kind="treasure", value=500) for n in range(2)),
        Item(name="Rations", kind="consumable", max_uses=999, is_ration=True),
    ]


def seat(campaign, character):
    session = SessionStore()
    session["seats"] = {str(campaign.pk): seats.sit(campaign, None, character.pk).token}
    session.create()
    return session.session_key


def campaign_of_six(user, phones, played):
    campaign = campaigns.create(user, name="Bench", ruleset=Ruleset.objects.first())
    with journal.write(campaign, GM) as game:
        party = [characters.create(game, name=f"Hero {n}") for n in range(6)]
        for character in party:
            items.add(game, character.pk, gear())
        expeditions.begin(game, "Down", Environment.objects.get(name="Dungeon"))
        timers.start(game, "Ward", 10**9)
    for _ in range(played):
        with journal.write(campaign, GM) as game:
            turns.next_turn(game, "turn")
            if game.campaign.expedition.encounter:
                encounters.end(game, "evaded")
    return campaign, [seat(campaign, character) for character in party[:phones]]


def fight_of_twelve(user):
    """The creatures can take every blow of the benchmark, and no pool brings more of them."""
    campaign, phones = campaign_of_six(user, 6, 0)
    with journal.write(campaign, GM) as game:
        encounters.bring(game, "Golem", Creature("Golem", 999), dice.parse("12"), True, None)
        encounters.fight(game)
        expeditions.set_peril(game, False)
        weapons = game.all(Item)[1::20]
        for weapon in weapons:
            items.edit(game, weapon.pk, damage="d8")
    return {
        "id": campaign.pk,
        "phones": phones,
        "weapons": [f"c{weapon.character_id}:{weapon.pk}" for weapon in weapons],
        "targets": [f"f{foe.pk}" for foe in campaign.foes.all()],
    }


def score_of_four(user):
    campaign = campaigns.create(user, name="Score", crew_ruleset=CrewRuleset.objects.first())
    with journal.write(campaign, GM) as game:
        long_haul.set_up(game)
        scores.start(game, "The vault", Operation.objects.first())
    return {
        "id": campaign.pk,
        "picks": [f"action-{each.pk}-0" for each in campaign.characters.all()],
    }


def in_a_site(user, size):
    """A ring of places, so that the way east never ends. All are seen, and every tenth is safe."""
    campaign, phones = campaign_of_six(user, 6, 0)
    key = "".join(
        f"## {n}. Hall {n}{' (safe)' * (n % 10 == 1)}\nRead aloud: Water drips in hall {n}.\n"
        f"A loose stone hides 2d6 coins.\nExits: east door to {n % size + 1}\n"
        for n in range(1, size + 1)
    )
    with journal.write(campaign, GM) as game:
        keys.import_site(game, read_site(key), game.campaign.expedition.environment, {})
        for place in game.all(Place):
            place.visited = True
        walking.start_at(game, game.all(Place)[1].pk)
    return {"id": campaign.pk, "phones": phones}


def with_pages(user):
    """2,000 pages of 2,000 characters, a tenth of them revealed, and 200 pictures."""
    campaign, phones = campaign_of_six(user, 6, 20)
    shown = [prepare(image((n, 0, 0), (600, 400))) for n in range(200)]
    prose = "The tide turns under the old stair, and the bell is heard in the town. " * 28
    drafts = [
        PageDraft(
            f"Page {n}",
            f"{prose}[[Page {n // 2}]] ![[{shown[n % 200].name}]]{' needle' * (n % 400 == 0)}",
        )
        for n in range(2000)
    ]
    with journal.write(campaign, GM) as game:
        pages.import_all(game, Notebook(drafts, {each.name: each for each in shown}))
        for page in game.all(Page)[::10]:
            page.audience = "everyone"
    return {"id": campaign.pk, "phones": phones}


def cached_odds_seconds(campaign):
    """What a turn spends on odds: they are looked up for the GM, and for the phones."""
    campaign.refresh_from_db()
    table, rules = player.tabletop(campaign), campaign.rules

    def look_up():
        outlook.chances(table.expedition.outlook, table.party, rules, spoor_waiting=True)

    return 2 * min(timeit.repeat(look_up, number=100, repeat=5)) / 100


def main(count, phones, played, worlds=False):
    call_command("migrate", verbosity=0)
    user, client = User.objects.create_user("gm"), Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    made = [campaign_of_six(user, phones, played) for _ in range(count)]
    fight, score = fight_of_twelve(user), score_of_four(user)
    more = (
        {"small": in_a_site(user, 10), "large": in_a_site(user, 1000), "written": with_pages(user)}
        if worlds
        else {}
    )
    if connection.vendor == "postgresql":
        # Autovacuum would have done this long before a real campaign's 20,000th turn.
        connection.cursor().execute("VACUUM ANALYZE")
    described = {
        "gm": client.session.session_key,
        "campaigns": [{"id": campaign.pk, "phones": sessions} for campaign, sessions in made],
        "fight": fight,
        "score": score,
        "odds_seconds": cached_odds_seconds(made[0][0]),
    }
    print(json.dumps(described | more))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
