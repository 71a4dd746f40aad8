"""What a `[[link]]` means. It is stored by id and shown by name, so a rename breaks nothing."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from campaigns.models.campaign import Campaign
from campaigns.models.characters import Character
from campaigns.models.pages import Page
from campaigns.models.world import Place, Site
from rules.engine.library.links import key
from rules.engine.world import writing
from rules.models import Creature, Table


class Target(NamedTuple):
    kind: str
    id: int
    name: str

    @property
    def ref(self) -> str:
        return f"{self.kind}:{self.id}"


class Index:
    """Of several with one name, the first is meant."""

    def __init__(self, targets: Iterable[Target]) -> None:
        self.by_ref, self.by_name = dict[str, Target](), dict[str, Target]()
        for target in targets:
            self.by_ref.setdefault(target.ref, target)
            self.by_name.setdefault(key(target.name), self.by_ref[target.ref])


def _targets(rows: QuerySet[Any]) -> list[Target]:
    kind = rows.model._meta.model_name
    return [Target(kind, pk, name) for pk, name in rows.values_list("pk", "name")]


def in_campaign(campaign: Campaign) -> Index:
    live = {"campaign": campaign, "archived": False}
    pages = Page.objects.filter(**live).order_by(F("author").asc(nulls_first=True), "id")
    others = (_targets(model.objects.filter(**live)) for model in (Character, Site, Place))
    places = Place.objects.filter(**live).values_list("pk", "key", "name")
    keyed = [Target("place", pk, f"{number}. {name}") for pk, number, name in places]
    return Index([*_targets(pages), *(each for found in others for each in found), *keyed])


def in_library(user_id: int | None) -> Index:
    """A GM's own come first."""
    own_first = F("owner").asc(nulls_last=True)
    rows = (model.objects.open_to(user_id).order_by(own_first, "id") for model in (Table, Creature))
    return Index(target for found in rows for target in _targets(found))


def open_to_player(campaign: Campaign, character_id: int | None) -> Index:
    live = {"campaign": campaign, "archived": False}
    shared = Page.objects.filter(**live).exclude(audience=Page.Audience.GMS)
    pages = shared.only("name", "audience", "readers")
    read = [Target("page", each.pk, each.name) for each in pages if each.is_open_to(character_id)]
    return Index([*read, *_targets(Character.objects.filter(**live))])


class Finder:
    """Follows links for one reader. The library is read only if a link may lead there."""

    def __init__(self, world: Index, library: Callable[[], Index] = lambda: Index(())) -> None:
        self.world, self._read_library = world, library

    @cached_property
    def library(self) -> Index:
        return self._read_library()

    def find(self, name: str, links: Mapping[str, str]) -> Target | None:
        """By the id that was stored for the name, or failing that by the name."""
        ref = links.get(name := key(name), "")
        index = self.library if ref.startswith(("table:", "creature:")) else self.world
        return (
            index.by_ref.get(ref) or self.world.by_name.get(name) or self.library.by_name.get(name)
        )

    def renamed(self, text: str, links: Mapping[str, str]) -> str:
        """The text with each link under its present name."""

        def new_name(name: str) -> str | None:
            target = self.find(name, links)
            if target is None or target == self.find(name, {}):
                return None
            return writing.as_title(target.name)

        return writing.relinked(text, new_name)
