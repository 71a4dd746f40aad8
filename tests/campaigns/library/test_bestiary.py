import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaigns.models import Band
from rules.models import Creature, Environment
from tests.campaigns.library.helpers import save, stored
from tests.pasting import MARKUP, confirm, sealed, upload

CHAPTER = """# Things of the fen

## Bog rat
2 HP, STR 6, bite (d4)
- Carries fever.

## Ogre
AC 5 [14], HD 4 (19hp), ML 10
"""


def own(cast):
    return list(Creature.objects.filter(owner=cast.user).values_list("name", "guard"))


def test_a_chapter_is_previewed_and_saved_once(cast):
    preview = cast.stair.post("import-creatures", file=upload("fen.md", CHAPTER)).text
    assert all(each in preview for each in ("bite (d4)", "Carries fever.", "another family"))
    assert own(cast) == []
    confirm(cast.stair, CHAPTER, "import-creatures", skip1="on")
    assert "already" in cast.stair.post("import-creatures", text=CHAPTER).text
    confirm(cast.stair, CHAPTER, "import-creatures", name1="Fen ogre")
    assert own(cast) == [("Bog rat", 2), ("Fen ogre", 19)]
    assert "Bog rat" not in cast.rival.text("bestiary")


def test_text_with_no_stats_says_so_and_is_kept(cast):
    page = cast.stair.post("import-creatures", text="Just some prose").text
    assert "no stat line here" in page
    assert "Just some prose" in page


def test_a_shared_creature_is_edited_as_a_copy(cast):
    bear = Creature.objects.get(name="Cave bear")
    assert cast.stair.post("edit-creature", bear).status_code == 404
    assert cast.stair.post("delete-creature", bear).status_code == 404
    cast.stair.do("copy-creature", bear)
    copy = Creature.objects.get(owner=cast.user)
    shown = {
        each.name: each.value() for each in cast.stair.get("edit-creature", copy).context["form"]
    }
    cast.stair.refused("not an attack", "edit-creature", copy, **shown | {"attacks": "hug"})
    cast.stair.do("edit-creature", copy, **shown | {"guard": 77, "notes": MARKUP})
    page = cast.stair.text("bestiary", q="BEAR cave")
    assert "77 Guard" in page
    assert MARKUP not in page
    assert cast.rival.post("copy-creature", copy).status_code == 404


def test_a_row_points_to_creatures_by_name_and_they_come_with_its_note(cast):
    Creature.objects.create(owner=cast.user, name="Hag, mire", guard=9)
    Creature.objects.create(owner=cast.rival.campaign.owner, name="Theirs")
    table = stored(cast.user, "Fen", "A hag with 2 cave bears")
    assert "has no “Theirs”" in save(cast.stair, table, rows_0_met="Theirs").text
    save(cast.stair, table, rows_0_met="hag,  MIRE; cave bear", rows_0_note="She is blind.")
    Environment.objects.update(encounters=table)
    cast.stair.turn("6 6 2")
    bands = {band.name: band.foe_set.count() for band in Band.objects.all()}
    assert bands == {"Hag, mire": 1, "Cave bear": 2}
    assert "She is blind." in cast.stair.text("expedition")


def test_the_admin_imports_for_everyone_and_sees_no_gms_own(cast):
    Creature.objects.create(owner=cast.user, name="Private hag")
    address = reverse("admin:rules_creature_import")
    preview = cast.client.post(address, {"text": CHAPTER})
    listing = cast.client.post(address, {"previewed": sealed(preview)}, follow=True).text
    assert "Imported 2 creatures" in listing
    assert "Private hag" not in listing
    assert "Bog rat" in cast.rival.text("bestiary")


def test_the_command_prints_what_it_reads(tmp_path, capsys):
    file = tmp_path / "fen.md"
    file.write_text(CHAPTER, "utf-8-sig")
    call_command("bestiary", "check", file)
    assert "Bog rat\n  2 Guard, 6 STR, 10 DEX, 10 WIL, bite (d4)" in capsys.readouterr().out
    call_command("bestiary", "check", file, "--json")
    rat, ogre = json.loads(capsys.readouterr().out)
    assert (rat["saves"], rat["attacks"][0]["dice"], rat["warnings"]) == ([6, 10, 10], [4], [])
    assert "AC 5" in ogre["notes"]


@pytest.mark.parametrize(("name", "cause"), [("gone", "cannot be read"), ("prose", "no stat line")])
def test_the_command_names_what_is_wrong(tmp_path, name, cause):
    (tmp_path / "prose").write_text("Nothing here")
    with pytest.raises(CommandError, match=cause):
        call_command("bestiary", "check", tmp_path / name)
