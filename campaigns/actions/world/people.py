"""The creatures on a page. One who has a page to themselves is a person, and is remembered."""

from dataclasses import replace

from campaigns.actions.fights import encounters, survivors
from campaigns.actions.world import contents, pages
from campaigns.actions.world.sites import note
from campaigns.journal import Game
from campaigns.models import Band, Foe, Page
from rules.engine.errors import Refusal
from rules.engine.library import stat_line, tables
from rules.engine.world import writing
from rules.forms.bestiary import Bestiary
from rules.importers.world import playable


def bring(game: Game, page_id: int, line: str, bestiary: Bestiary) -> None:
    """`line` is one of the page's creatures. A person needs none."""
    page, group_id = game.get(Page, page_id), encounters.group_in_play(game)
    if (person := playable.person(page.text)) is None:
        if line not in playable.creature_lines("", page.text, ""):
            raise Refusal("That creature is no longer on this page.")
        encounters.begin(game, [contents.arrival_of(game, line, page.text, bestiary)], group_id)
        return
    if page.is_dead:
        raise Refusal(f"{page} is dead.")
    _require_absent(game, page)
    game.depend_on(page, "wounds", "archived")
    stats = replace(person, name=page.name, notes="")
    [band] = encounters.begin(game, [tables.Arrival(page.name, ((stats, 1),), 1)], group_id)
    [foe] = encounters.foes_of(game, band)
    foe.page = page
    survivors.wound_person(game, foe, page.wounds)


def _require_absent(game: Game, page: Page) -> None:
    if any(foe.page_id == page.pk for foe in game.all(Foe)):
        raise Refusal(f"{page} is in the encounter now.")


def make_page(game: Game, foe_id: int) -> None:
    foe = game.get(Foe, foe_id)
    if foe.page_id and not game.tracker.watch(Page.objects.get(pk=foe.page_id)).archived:
        raise Refusal(f"{foe} has a page already.")
    band = game.get(Band, foe.band_id)
    if not band.has_stats:
        raise Refusal("Type their stat line first.")
    saves = (foe.save1_max, band.save2, band.save3)
    stats = replace(band.as_value(), guard=foe.guard_max, armor=foe.armor, saves=saves)
    text = "\n".join(
        ["> [!secret]", *(f"> {each}" for each in _lines(stat_line.write(stats), band))]
    )
    foe.page = pages.add(game, name=writing.as_title(foe.name), text=text)


def _lines(stats: str, band: Band) -> list[str]:
    return [stats, "", *band.notes.splitlines()] if band.notes else [stats]


def heal(game: Game, page_id: int) -> None:
    """Of everything, death too."""
    page = game.get(Page, page_id)
    _require_absent(game, page)
    page.wounds = {}
    note(game, f"healing {page}", "person.healed", "Whole again: {name}.", name=page.name)
