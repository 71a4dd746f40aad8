"""Keeping pictures, and choosing where they show."""

from django.db.models import Sum
from django.db.models.functions import Length

from campaigns.actions.world.sites import note
from campaigns.journal import Game
from campaigns.models import Campaign, Character, Page, Picture, Place, Site
from rules.engine.errors import Refusal
from rules.engine.world import writing
from rules.importers import pictures


def keep(campaign: Campaign, prepared: list[pictures.Prepared]) -> None:
    """Call it under the campaign's lock."""
    had = set(campaign.pictures.values_list("name", flat=True))
    new = [each for each in prepared if each.name not in had]
    size = campaign.pictures.aggregate(n=Sum(Length("large") + Length("small"), default=0))["n"]
    if size + sum(len(each.large) + len(each.small) for each in new) > pictures.MAX_ALL_BYTES:
        raise Refusal(
            "A campaign’s pictures can take 100 MB in all. "
            "A GM can delete the unused ones, under More on the World tab."
        )
    rows = [Picture(campaign=campaign, **each._asdict()) for each in new]
    Picture.objects.bulk_create(rows, batch_size=20)


def delete_unused(campaign: Campaign) -> int:
    """For good: an undo cannot bring them back. Returns how many there were."""
    live = {"campaign": campaign, "archived": False}
    used = {
        *Character.objects.filter(**live).values_list("portrait", flat=True),
        *Site.objects.filter(**live).values_list("picture", flat=True),
    }
    for model in (Page, Place, Site):
        for row in model.objects.filter(**live).iterator(100):
            used.update(writing.pictures(row.words))
    names = campaign.pictures.values_list("pk", "name")
    return Picture.objects.filter(pk__in=[pk for pk, name in names if name not in used]).delete()[0]


def _kept(game: Game, picture: pictures.Prepared | None) -> str:
    keep(game.campaign, [picture] if picture else [])
    return picture.name if picture else ""


def set_portrait(game: Game, character_id: int, picture: pictures.Prepared | None) -> None:
    character = game.get(Character, character_id)
    character.portrait = _kept(game, picture)
    wording = "The portrait of {name} is changed."
    note(game, f"the portrait of {character}", "portrait", wording, name=character.name)


def set_map(game: Game, site_id: int, picture: pictures.Prepared | None) -> None:
    site = game.get(Site, site_id)
    site.picture = _kept(game, picture)
    note(
        game, f"the map of {site}", "site.pictured", "The map of {name} is changed.", name=site.name
    )


def pin(game: Game, place_id: int, x: int, y: int) -> None:
    place = game.get(Place, place_id)
    place.pin = [x, y]
    note(game, f"pinning {place.name}", "place.pinned", "Pinned: {name}.", name=str(place))


def display(game: Game, name: str) -> None:
    """With no name, the display goes back to the game."""
    if name != game.campaign.on_display:
        game.campaign.on_display = name
        wording = "A picture fills the display." if name else "The display shows the game again."
        note(game, "the change of the display", "picture.displayed", wording)
