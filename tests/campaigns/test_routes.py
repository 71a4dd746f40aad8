"""Who gets through each route. All of the GM's side is for the campaign's GMs alone."""

from copy import deepcopy

import pytest
from django.test import Client
from django.urls import reverse

from tests.campaigns.helpers import state
from tests.campaigns.world import World, crew, routes, taken_back

ANONYMOUS, PLAYER, GM, OTHER_GM = ROLES = ("anonymous", "player", "gm", "another campaign's gm")

SHEET = """
    vitals set-number adjust damage add-conditions clear-condition edit-character notes gear kit
    gear-list new-item item edit-item move hand-over stash haul drop spend light mark
    help save answer dice shop restock sell timer put-out relight hand-light
"""
PLAYER_ROUTES = f"""
    home stream manifest seat sheet plan character journal attack search roll-successor take-over
    rules pages page add-page edit-page remove-page names upload-picture picture portrait-picture
    {SHEET} {crew.PLAYER_ROUTES}
"""


def each(names, *roles, prefix=""):
    return {f"{prefix}{name}": set(roles) for name in names.split()}


# The cast's GM is also the admin.
ALLOWED = (
    each(PLAYER_ROUTES, PLAYER, prefix="player:")
    | each("about odds health sign-in sign-out", *ROLES)
    | each("home", PLAYER, GM, OTHER_GM)
    # For these the link is the key.
    | each("join display display-stream display-picture welcome", *ROLES)
    | each("new-campaign import-campaign add-samples account leave", GM, OTHER_GM)
    | each("invitations withdraw remove-account reopen-account backups admin:index", GM)
    | each("restore-campaign purge-campaign", GM)
    # Closed, once there is an account.
    | each("setup")
)


def test_every_route_outside_the_gms_side_is_listed():
    assert sorted(name for name, _ in routes() if not name.startswith("gm:")) == sorted(ALLOWED)


def turned_away(response):
    to_sign_in = response.get("Location", "").startswith(("/sign-in/", "/admin/login/"))
    return response.status_code in (403, 404) or to_sign_in


@pytest.mark.parametrize("role", ROLES)
def test_each_route_lets_in_its_own_roles_and_no_others(cast, role):
    world = World(cast.stair)
    clients = {ANONYMOUS: Client(), PLAYER: world.phone.client, GM: cast.client}
    cookies = (clients.get(role) or cast.rival.client).cookies
    client, got_in = Client(), set()
    for name, parameters in routes():
        for method in ("get", "post"):
            with taken_back():
                client.cookies = deepcopy(cookies)
                response = getattr(client, method)(world.url(name, parameters))
            if not turned_away(response):
                got_in.add((name, method))
    allowed = [name for name, _ in routes() if role in ALLOWED.get(name, {GM})]
    assert got_in == {(name, method) for name in allowed for method in ("get", "post")}


def test_no_get_changes_anything(cast):
    world = World(cast.stair)
    before, revision = state(cast.stair), cast.stair.campaign.revision
    for name, parameters in routes():
        for client in (cast.client, world.phone.client):
            client.get(world.url(name, parameters))
    assert (state(cast.stair), cast.stair.campaign.revision) == (before, revision)


def test_a_post_needs_its_csrf_token(cast):
    client = Client(enforce_csrf_checks=True)
    client.cookies = cast.client.cookies
    assert (
        client.post(cast.stair.url("turn"), cast.stair.form_token() | {"step": "turn"}).status_code
        == 403
    )


def test_signing_out_takes_a_post_and_ends_the_session_on_the_server(cast):
    copy, page = Client(), cast.stair.url("expedition")
    copy.cookies = deepcopy(cast.client.cookies)
    cast.client.get(reverse("sign-out"))
    assert [turned_away(each.get(page)) for each in (cast.client, copy)] == [False, False]
    cast.client.post(reverse("sign-out"))
    assert [turned_away(each.get(page)) for each in (cast.client, copy)] == [True, True]
