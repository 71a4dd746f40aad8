"""The fixed cast: a GM with both sample campaigns, a player, and another campaign's GM."""

import json
import uuid
from functools import cached_property
from unittest.mock import patch

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from campaigns import journal
from campaigns.actions import samples
from campaigns.models import Campaign, Character, Item

PASSWORD = "a long enough password"


class Table:
    """One campaign, as one person reaches it over HTTP."""

    def __init__(self, client, campaign, side="gm"):
        self.client, self.pk, self.side = client, campaign.pk, side

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.pk)

    @property
    def expedition(self):
        return self.campaign.expedition

    @property
    def crew(self):
        return self.campaign.crew

    def character(self, name):
        return Character.objects.get(campaign=self.pk, name=name)

    def item(self, owner, name):
        """By the name of whoever carries it, or with None the first of that name."""
        items = Item.objects.filter(campaign=self.pk, name=name).order_by("id")
        return next(
            each for each in items if not owner or each.carrier_id == self.character(owner).pk
        )

    def events(self):
        """Those of the latest entry."""
        return list(self.campaign.entries.latest("id").events.all())

    def told(self):
        return [event.text for event in self.events()]

    def url(self, route, *args):
        args = [getattr(each, "pk", each) for each in args]
        return reverse(f"{self.side}:{route}", args=[self.pk, *args])

    def get(self, route, /, *args, **query):
        return self.client.get(self.url(route, *args), query)

    def text(self, route, /, *args, **query):
        response = self.get(route, *args, **query)
        assert response.status_code == 200
        return response.text

    def form_token(self):
        return {"key": uuid.uuid4(), "seen": self.campaign.gm_revision}

    def post(self, route, /, *args, htmx=False, **data):
        headers = {"HX-Request": "true"} if htmx else {}
        return self.client.post(self.url(route, *args), self.form_token() | data, headers=headers)

    def do(self, route, /, *args, **data):
        """Post, and expect it to work."""
        response = self.post(route, *args, **data)
        assert response.status_code == 303, message(response)

    def refused(self, reason, route, /, *args, **data):
        """Post, and expect nothing to change and `reason` to be shown. Returns all that is."""
        revision = self.campaign.revision
        response = self.post(route, *args, **data)
        assert response.status_code in (200, 204, 409)
        assert self.campaign.revision == revision
        assert reason in message(response), message(response)
        return message(response)

    def delete_for_good(self):
        name = self.campaign.name
        self.do("delete")
        self.client.post(reverse("purge-campaign", args=[self.pk]), {"name": name})

    def turn(self, faces="", step="turn"):
        self.do("turn", faces=faces, step=step)

    def undo(self):
        self.do("undo", journal.next_steps(self.campaign)[0])

    def redo(self):
        self.do("undo", journal.next_steps(self.campaign)[1])

    def act(self, action, /, *args, **kwargs):
        """Call an action directly, as a GM's entry."""
        with journal.write(self.campaign, journal.Author("gm")) as game:
            return action(game, *args, **kwargs)

    def join(self, name=None):
        """A new phone, seated as that character or watching."""
        client = Client()
        chosen = {"character": self.character(name).pk} if name else {}
        response = client.post(reverse("join", args=[self.campaign.invite_token]), chosen)
        assert response.status_code == 302
        return Table(client, self.campaign, "player")


def message(response):
    if trigger := response.headers.get("HX-Trigger"):
        return json.loads(trigger)["refused"]["text"]
    return response.text


def signed_in(username, **more):
    client, user = Client(), User.objects.create_user(username, password=PASSWORD, **more)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client, user


def plain_samples(user):
    """With no light, coins, site or factions, so that a test shows only its own."""
    with (
        patch.object(samples.drowned_stair, "set_the_scene"),
        patch.object(samples.long_haul, "set_the_scene"),
    ):
        samples.create(user)
    Campaign.objects.filter(owner=user).update(types_dice=True)


class Cast:
    def __init__(self):
        client, user = signed_in("gm", is_staff=True, is_superuser=True)
        plain_samples(user)
        self.take_places(client, user)

    def take_places(self, client, user):
        self.client, self.user = client, user
        # Bram, Isolde, Tam and Wren, in peril at turn 0. The first roll has 3 dice.
        self.stair = Table(self.client, Campaign.objects.get(name="The Drowned Stair"))
        # Okonkwo, Vega, Halloran and Sable, at Tier 2 before their first Score.
        self.haul = Table(self.client, Campaign.objects.get(name="The Long Haul"))

    @cached_property
    def isolde(self):
        return self.stair.join("Isolde")

    @cached_property
    def vega(self):
        return self.haul.join("Vega")

    @cached_property
    def rival(self):
        """Another GM, who is no admin, at their own copy of The Drowned Stair."""
        client, user = signed_in("rival")
        plain_samples(user)
        return Table(client, Campaign.objects.get(owner=user, name="The Drowned Stair"))
