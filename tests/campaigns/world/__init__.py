"""A campaign with one of everything that a route can name, and the routes themselves."""

from contextlib import contextmanager
from copy import deepcopy

from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaigns.actions import campaigns
from campaigns.actions.party import items, timers
from campaigns.actions.people import accounts, gms
from campaigns.actions.town import wares
from campaigns.models import (
    Event,
    FrictionRoll,
    Invitation,
    Item,
    OwnRuleset,
    Seat,
    State,
    Timer,
    Ware,
)
from rules.engine import rulesets
from rules.engine.pool import PoolRules
from rules.models import Gear
from tests.campaigns.fights.helpers import bring, weapon
from tests.campaigns.world import crew, library, pages, sites

PLAIN = {
    FrictionRoll: {"pool": 1, "faces": [3], "archived": True},
    OwnRuleset: {"name": "Mine", "file": rulesets.write(rulesets.Ruleset(PoolRules("Mine")))},
}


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


def one_of_each(campaign):
    """An id for each journaled model. One that the scene below has no row of gets a plain one."""
    for model in apps.get_app_config("campaigns").get_models():
        if issubclass(model, State):
            row = model.objects.filter(campaign=campaign).first()
            named = {"name": "Something"} if hasattr(model, "name") else {}
            row = row or model.objects.create(campaign=campaign, **PLAIN.get(model, named))
            yield f"{model._meta.model_name}_id", row.pk


class World:
    """In peril after a and in Downtime after a critical, with Isolde seated."""

    def __init__(self, table):
        self.table, self.phone = table, table.join("Isolde")
        self._client = Client()
        of_the_crew, of_the_site = crew.furnish(table), sites.furnish(table)
        of_the_pages = pages.furnish(table)
        taper = Item(name="Taper", kind="consumable", size=0, uses=2, max_uses=2, burn_minutes=60)
        table.act(items.add, table.character("Isolde").pk, [taper])
        table.do("light", taper)
        table.act(timers.start, "Ward", 9999)
        table.act(wares.add, [Ware(name="Eel pie", price=2)])
        table.do("mishap", table.item("Isolde", "Knife"))
        bring(table)
        table.do("call-save", character_ids=[table.character("Isolde").pk], field="save1")
        table.turn("5 5 2")
        campaign = table.campaign
        helper = User.objects.create_user(f"helper{campaign.pk}")
        gms.add_gm(campaign, helper)
        campaigns.delete(deleted := campaigns.create(campaign.owner, name="Old"))
        mine = {"campaign": campaign}
        self.ids = {
            **dict(one_of_each(campaign)),
            **of_the_crew,
            **of_the_site,
            **of_the_pages,
            **library.furnish(table),
            "campaign_id": campaign.pk,
            "character_id": table.character("Isolde").pk,
            "item_id": table.item("Isolde", "Arrows").pk,
            "timer_id": Timer.objects.get(**mine, is_light=True).pk,
            "seat_id": Seat.objects.get(**mine).pk,
            "entry_id": campaign.entries.latest("id").pk,
            "event_id": Event.objects.latest("id").pk,
            "deleted_id": deleted.pk,
            "user_id": helper.pk,
            "invitation_id": Invitation.objects.create().pk,
        }
        self.tokens = {
            "join": campaign.invite_token,
            "display": campaign.display_token,
            "display-picture": campaign.display_token,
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


def good_values(world):
    """Values for the fields that have no default, and for the forms that have no page."""
    table = world.table
    return {
        **crew.good_values(world),
        **library.good_values(world),
        **dict.fromkeys(("name", "text", "reason", "what", "where", "note", "notes"), "Something"),
        **dict.fromkeys(("complications", "conditions", "condition", "gm_notes", "user"), "gm"),
        **dict.fromkeys(("by", "value", "amount", "offset", "before"), 1),
        "how": "It breaks up",
        "weapon": weapon(table, "Isolde", "Short bow"),
        "target": f"f{world.ids['foe_id']}",
        "field": "guard",
        "save": "save1",
        "step": "turn",
        "faces": "",
        "face": "encounter",
        "a-draft": "jewelsea",
        "plan": "",
        "character": table.character("Isolde").pk,
        "container": "",
        "gear": Gear.objects.first().pk,
        "username": "someone",
        "password": "a long enough password",
    }
