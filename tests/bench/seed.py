"""Fills an empty database by playing, and prints who can do what as JSON.

python -m tests.bench.seed CAMPAIGNS PHONES_EACH TURNS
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
from campaigns.actions import campaigns, characters, expeditions, items, seats, timers, turns
from campaigns.models import Item
from campaigns.presenters import outlook, player
from rules.models import Environment, Ruleset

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
    return campaign, [seat(campaign, character) for character in party[:phones]]


def cached_odds_seconds(campaign):
    """What a turn spends on odds: they are looked up for the GM, and for the phones."""
    campaign.refresh_from_db()
    table, rules = player.tabletop(campaign), campaign.rules

    def look_up():
        outlook.chances(table.expedition.outlook, table.party, rules, spoor_waiting=True)

    return 2 * min(timeit.repeat(look_up, number=100, repeat=5)) / 100


def main(count, phones, played):
    call_command("migrate", verbosity=0)
    user, client = User.objects.create_user("gm"), Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    made = [campaign_of_six(user, phones, played) for _ in range(count)]
    if connection.vendor == "postgresql":
        # Autovacuum would have done this long before a real campaign's 20,000th turn.
        connection.cursor().execute("VACUUM ANALYZE")
    described = {
        "gm": client.cookies["sessionid"].value,
        "campaigns": [{"id": campaign.pk, "phones": sessions} for campaign, sessions in made],
        "odds_seconds": cached_odds_seconds(made[0][0]),
    }
    print(json.dumps(described))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
