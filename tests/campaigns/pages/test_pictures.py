from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns import transfer
from campaigns.models import Picture, Site
from rules.importers import pictures
from tests.campaigns.helpers import import_campaign
from tests.campaigns.pages.helpers import upload, write
from tests.campaigns.sites.helpers import BARROW, paste, place
from tests.pictures import image


def name_in(told):
    return told["text"].strip("![]")


def test_a_photo_is_turned_upright_scaled_down_and_loses_its_metadata(cast, table):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "XCAMERA"
    told = upload(table, image(size=(3000, 1500), kind="JPEG", exif=exif, comment="XCAMERA"))
    table.do("reveal-page", write(table, "Seal", told["text"]))
    files = [each.get("picture", name_in(told)).content for each in (table, cast.isolde)]
    assert [Image.open(BytesIO(each)).size for each in files] == [(1000, 2000), (450, 900)]
    assert b"XCAMERA" not in b"".join(files)
    assert "lich" not in told["text"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"<svg/>", "not a PNG"),
        (image(kind="GIF"), "not a PNG"),
        (image(size=(400, 400), kind="JPEG")[:900], "damaged"),
        (image(size=(1001, 1000)), "million pixels"),
        (b"x" * 50_001, "larger than"),
    ],
    ids=range(5),
)
def test_a_bad_picture_is_refused_with_the_cause(table, monkeypatch, data, reason):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 10**6)
    monkeypatch.setattr(pictures, "MAX_BYTES", 50_000)
    assert reason in upload(table, data)["refused"]


def test_a_player_and_the_display_get_a_picture_only_while_it_is_revealed(cast, table):
    shown, hidden = upload(table), upload(table, image("blue"))
    page = write(table, "Seal", f"{shown['text']}\n\n> [!secret]\n> {hidden['text']}")
    token = table.campaign.display_token

    def got():
        names = list(map(name_in, (shown, hidden)))
        urls = [cast.isolde.url("picture", name) for name in names]
        urls += [reverse("display-picture", args=[token, name]) for name in names]
        return [cast.isolde.client.get(url).status_code for url in urls]

    def display():
        return cast.isolde.client.get(reverse("display", args=[token])).text

    assert got() == [404] * 4
    table.refused("Reveal its page", "display", name=name_in(shown))
    table.do("reveal-page", page)
    table.do("display", name=name_in(shown))
    assert (got(), name_in(shown) in display()) == ([200, 404] * 2, True)
    table.do("hide-page", page)
    assert (got(), name_in(shown) in display()) == ([404] * 4, False)


def file(color="red"):
    return SimpleUploadedFile("a.png", image(color))


def test_a_player_sets_their_own_portrait_and_everyone_sees_it(cast, table):
    isolde = table.character("Isolde")
    cast.isolde.do("portrait-picture", isolde, picture=file())
    name, tam = table.character("Isolde").portrait, table.join("Tam")
    assert name in tam.text("character", isolde)
    assert tam.get("picture", name).status_code == 200
    assert tam.post("portrait-picture", isolde, remove="on").status_code == 403


def test_a_sites_picture_with_its_pins_is_the_gms_alone(cast, table):
    paste(table, BARROW)
    table.do("site-picture", site := Site.objects.get(), picture=file())
    table.do("pin-place", site, place_id=place("1").pk, x=250, y=800)
    table.do("start-at", place("1"))
    name = Site.objects.get().picture
    assert '<svg x="25%" y="80%" class="room here">' in table.text("expedition")
    assert name not in cast.isolde.text("home")
    assert cast.isolde.get("picture", name).status_code == 404


def test_a_full_campaign_makes_room_by_deleting_what_nothing_shows(table, monkeypatch):
    kept = upload(table)
    write(table, "Seal", kept["text"]), upload(table, image("blue"))
    size = sum(len(each.large) + len(each.small) for each in Picture.objects.all())
    monkeypatch.setattr(pictures, "MAX_ALL_BYTES", size + 20)
    assert "in all" in upload(table, image("green"))["refused"]
    table.do("delete-unused")
    assert [each.name for each in Picture.objects.all()] == [name_in(kept)]
    assert "text" in upload(table, image("green"))


def test_pictures_travel_in_the_campaigns_file(cast, table):
    upload(table)
    copy = import_campaign(transfer.export(table.campaign, cast.user), cast.user)
    ours, theirs = (
        each.pictures.values("name", "large", "small") for each in (table.campaign, copy)
    )
    assert list(ours) == list(theirs) != []
