"""A campaign with one of everything that a route can name, and the routes themselves."""

from contextlib import contextmanager
from copy import deepcopy

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaigns.actions import accounts, campaigns, clocks, crews, timers
from campaigns.models import Boon, Clock, Event, Invitation, Seat, Spoor, Timer
from rules.models import CrewRuleset, Environment, GrindOrder, Table
from tests.campaigns.helpers import action, run_score


def routes(resolver=None, prefix="", converters=None):
    """Every route's name with its parameters. Django admin's stand as its index."""
    for each in (resolver or get_resolver()).url_patterns:
        parameters = (converters or {}) | each.pattern.converters
        if not isinstance(each, URLResolver):
            yield f"{prefix}{each.name}", list(parameters)
        elif each.namespace == "admin":
            yield "admin:index", []
        else:
            yield from routes(each, f"{each.namespace}:" if each.namespace else prefix, parameters)


class World:
    """In peril after a Spoor, and in Downtime after a critical, with Isolde seated."""

    def __init__(self, table):
        self.table, self.phone = table, table.join("Isolde")
        self._client = Client()
        table.act(campaigns.configure, crew_ruleset=CrewRuleset.objects.get())
        table.act(crews.found, "The Heron", tier=2, entropy=1)
        table.act(clocks.add, name="Refit", segments=8)
        table.act(timers.start, "Ward", 9999)
        run_score(table, "catastrophic", illegal="on", unsafe="on")
        table.do("reduce", **action(table, "Tam", bonus=2, faces="66"))
        table.do("mishap", table.item("Isolde", "Knife"))
        table.turn("5 5 2")
        campaign = table.campaign
        helper = User.objects.create_user(f"helper{campaign.pk}")
        campaigns.add_gm(campaign, helper)
        own = {"name": "Moor", "owner": campaign.owner}
        omens = Table.objects.create(dice="1d2", **own)
        omens.rows.create(low=1, high=2, text="A crow")
        mine = {"campaign": campaign}
        self.ids = {
            "campaign_id": campaign.pk,
            "character_id": table.character("Isolde").pk,
            "item_id": table.item("Isolde", "Arrows").pk,
            "spoor_id": Spoor.objects.get(**mine).pk,
            "timer_id": Timer.objects.get(**mine).pk,
            "clock_id": Clock.objects.get(**mine).pk,
            "boon_id": Boon.objects.get(**mine).pk,
            "seat_id": Seat.objects.get(**mine).pk,
            "crew_id": campaign.crew_id,
            "entry_id": campaign.entries.latest("id").pk,
            "event_id": Event.objects.latest("id").pk,
            "table_id": omens.pk,
            "environment_id": Environment.objects.create(**own).pk,
            "order_id": GrindOrder.objects.create(conditions="Cold", **own).pk,
            "user_id": helper.pk,
            "invitation_id": Invitation.objects.create().pk,
            "kind": "reduce",
        }
        self.tokens = {
            "join": campaign.invite_token,
            "display": campaign.display_token,
            "display-stream": campaign.display_token,
            "setup": accounts.setup_token(),
            "welcome": Invitation.objects.latest("id").token,
        }

    def client_for(self, name):
        """The player's or the GM's. Its cookies are put back, since some routes change them."""
        source = self.phone.client if name.startswith("player:") else self.table.client
        self._client.cookies = deepcopy(source.cookies)
        return self._client

    def url(self, name, parameters, **other):
        ids = self.ids | {"token": self.tokens.get(name)} | other
        return reverse(name, kwargs={each: ids[each] for each in parameters})


@contextmanager
def taken_back():
    """Lets one world serve many requests."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
