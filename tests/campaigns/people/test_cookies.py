from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

NAME = settings.SESSION_COOKIE_NAME


def sheet(cast):
    return reverse("player:sheet", args=[cast.stair.campaign.pk])


def test_a_seat_in_use_is_renewed_once_a_week(cast, monkeypatch):
    phone, began = cast.isolde.client, timezone.now()
    renewed = []
    for days in (0, 6, 7, 7, 13, 300, 600):
        monkeypatch.setattr(timezone, "now", lambda days=days: began + timedelta(days))
        response = phone.get(sheet(cast))
        assert response.status_code == 200
        renewed.append(NAME in response.cookies)
    assert renewed == [False, False, True, False, False, True, True]


def test_a_seat_from_before_cookies_were_named_moves_to_the_new_name(cast):
    old = cast.isolde.client.session
    seats = {"seats": old["seats"]}
    Session.objects.filter(pk=old.session_key).update(session_data=old.encode(seats))
    phone = Client()
    phone.cookies["sessionid"] = old.session_key
    assert phone.get(sheet(cast)).status_code == 200
    phone.cookies["sessionid"] = "now-another-apps"
    assert phone.get(sheet(cast)).status_code == 200


def test_another_apps_cookies_are_left_alone(cast):
    browser = Client()
    browser.cookies.load({"sessionid": "another-apps-session", "messages": "theirs"})
    for path in ("/", "/sign-in/", f"/join/{cast.stair.campaign.invite_token}/"):
        assert all(name.startswith(NAME) for name in browser.get(path).cookies)


def test_a_page_left_open_through_the_upgrade_can_still_post(cast):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies.load({"sessionid": cast.client.session.session_key, "csrftoken": "a" * 32})
    response = browser.post(reverse("invitations"), headers={"X-CSRFToken": "a" * 32})
    assert response.url == reverse("invitations")
