"""Pages say what things are, and leave out nothing that the table needs."""

import re

from bs4 import BeautifulSoup

from campaigns.actions.expedition import expeditions
from campaigns.actions.party import characters, items
from campaigns.models import Event, Item


def words(html, selector):
    found = BeautifulSoup(html, "html.parser").select_one(selector)
    return " ".join(found.get_text(" ").split())


def test_a_card_has_saves_coins_free_slots_and_what_is_in_hand_though_damaged(cast):
    table, bram = cast.stair, cast.stair.character("Bram").pk
    hammer = table.item("Bram", "Warhammer")
    table.act(characters.edit, bram, coins=12)
    Item.objects.filter(pk=hammer.pk).update(in_hand=True)
    table.do("mishap", hammer)
    card = words(table.text("party"), f"#card-{bram}")
    wanted = ("STR 15", "12 coins", "free ×2", "Warhammer in hand damaged")
    assert [each for each in wanted if each not in card] == []


def test_the_button_names_the_step_that_it_passes(cast):
    cast.stair.turn("1 2 3", step="watch")
    assert words(cast.stair.text("expedition"), "#next-turn") == "Next watch N"


def test_a_light_with_no_expedition_on_shows_to_the_gm_and_on_phones(cast):
    table = cast.stair
    table.act(expeditions.end)
    table.do("light", table.item("Bram", "Torches"))
    for page in (table.text("expedition"), cast.isolde.text("home")):
        assert "Bram’s Torches 6 turns" in words(page, "main")


def test_a_printed_sheet_has_item_notes_trinkets_in_full_and_all_of_the_notes(cast):
    table, notes = cast.stair, "A line of the story.\n" * 400 + "The end."
    tam = table.character("Tam")
    table.act(characters.edit, tam.pk, notes=notes)
    ring = Item(name="Ring", kind="treasure", size=0, value=75, notes="Warm", gm_notes="Cursed")
    salts = Item(name="Salts", kind="consumable", size=0, uses=9, max_uses=9)
    table.act(items.add, tam.pk, [ring, salts])
    page = table.text("character", tam)
    printed = words(page, ".printed")
    assert [each for each in ("Ring 75", "Salts 9 left", "Ring: Warm") if each not in printed] == []
    assert "Cursed" not in printed
    assert BeautifulSoup(page, "html.parser").select_one(".printed .notes").text == notes


def test_a_blocked_redo_names_what_is_in_the_way_and_who_did_it(cast):
    table, isolde = cast.stair, cast.stair.character("Isolde")
    table.do("set-number", isolde, field="guard", value=3)
    table.undo()
    undoing = table.campaign.entries.latest("id")
    cast.isolde.do("set-number", isolde, field="guard", value=1)
    told = words(table.refused("first undo", "undo", undoing), "body")
    assert re.search(r"To redo .*Guard.*, first undo .*Guard.* by Isolde’s player", told)


def test_how_it_played_says_whose_item_was_hit_most_if_any_stands_out(cast):
    hammer, pages = cast.stair.item("Bram", "Warhammer"), []
    for _ in range(2):
        cast.stair.do("pool", pool=2)
        cast.stair.turn("3 3 2")
        Event.objects.filter(kind="inventory").update(
            tone="harm", character=hammer.character, item=hammer
        )
        pages.append(words(cast.stair.text("rules"), "main"))
    assert "Most mishaps" not in pages[0]
    assert "Bram’s Warhammer (2)" in pages[1]
