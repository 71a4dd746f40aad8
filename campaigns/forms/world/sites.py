"""Writing sites, places and exits by hand, and playing them."""

from typing import Any

from django import forms
from django.contrib.auth.models import User

from campaigns.forms.base import (
    ActionForm,
    EditForm,
    FacesField,
    Form,
    IdField,
    lines,
    writing_area,
)
from campaigns.forms.expedition.turns import EnvironmentField
from campaigns.models import Exit, Place, Site
from campaigns.presenters.world.atlas import Atlas
from rules.engine.party import Character
from rules.importers.world.draft import MAX_COORDINATE, MAX_NAME, MAX_OFFERS
from rules.models import Environment

_LARGEST_ID = 2**63 - 1
_TRAITS = ["steps", "step", "secret", "shut", "one_way"]


def environment_field(user: User, now: int | None, none: str) -> EnvironmentField:
    """The one in use may belong to a co-GM."""
    offered = Environment.objects.open_to(user) | Environment.objects.filter(pk=now or 0)
    return EnvironmentField(offered.select_related("owner"), required=False, empty_label=none)


def usual_environment(step: str) -> Environment | None:
    name = "Forest" if step == "watch" else "Dungeon"
    return Environment.objects.filter(owner=None, name=name).first()


class NewSiteForm(ActionForm, forms.ModelForm[Site]):
    class Meta:
        model = Site
        fields = ["name", "step", "environment", "notes"]
        widgets = {"notes": writing_area(6)}

    def __init__(self, data: Any, user: User, site: Site | None = None) -> None:
        super().__init__(data, instance=site)
        now = self.instance.environment_id
        self.fields["environment"] = environment_field(user, now, "None: no tables")
        if site is None:
            self.initial["environment"] = usual_environment("turn")


class SiteForm(EditForm, NewSiteForm):
    pass


class NewPlaceForm(ActionForm, forms.ModelForm[Place]):
    class Meta:
        model = Place
        fields = ["name", "key", "players_words", "gm_words", "creatures", "traps", "loot"]
        fields += ["environment", "safe", "visited"]
        widgets = {"players_words": writing_area(3), "gm_words": writing_area(5)}
        widgets |= {name: lines(2) for name in ("creatures", "traps", "loot")}

    def __init__(self, data: Any, user: User, place: Place | None = None) -> None:
        super().__init__(data, instance=place)
        now = self.instance.environment_id
        self.fields["environment"] = environment_field(user, now, "The site’s")
        if place is None:
            self.fields["key"].required = False
            self.fields["key"].help_text = "Left empty, it is the next number."

    def add_prefix(self, field_name: str) -> str:
        """Every post's own one-use `key` has that name."""
        return "number" if field_name == "key" else field_name


class PlaceForm(EditForm, NewPlaceForm):
    pass


class NewExitForm(ActionForm, forms.ModelForm[Exit]):
    to = IdField(label="It leads to", required=False, initial=0)
    name = forms.CharField(label="The new place’s name", max_length=MAX_NAME, required=False)
    field_order = ["label", "to", "name"]

    class Meta:
        model = Exit
        fields = ["label", *_TRAITS]
        help_texts = {"label": "Such as “north door”. Players see it, and the map follows it."}

    def __init__(self, data: Any, atlas: Atlas, place: Place) -> None:
        super().__init__(data)
        sites = sorted(atlas.sites.values(), key=lambda each: each.id != place.site_id)
        known = [
            (
                site.name,
                [(n.id, f"{n.key} · {n.name}") for n in atlas.by_site[site.id] if n.id != place.pk],
            )
            for site in sites
        ]
        self.set_choices("to", [(0, "A new place"), ("", "Out of the site"), *known])


class ExitForm(EditForm, forms.ModelForm[Exit]):
    class Meta:
        model = Exit
        fields = ["label", "back_label", *_TRAITS, "found", "opened"]

    def __init__(self, data: Any, way: Exit) -> None:
        super().__init__(data, instance=way)
        self.fields["label"].label = f"Its label in {way.origin.name}"
        self.fields["back_label"].label = f"Its label in {way.target.name}" if way.target else ""
        unused = {"back_label": not way.target, "found": not way.secret, "opened": not way.shut}
        self.leave_out(*(name for name in unused if unused[name]))


class PointForm(Form):
    x = forms.IntegerField(min_value=-MAX_COORDINATE, max_value=MAX_COORDINATE)
    y = forms.IntegerField(min_value=-MAX_COORDINATE, max_value=MAX_COORDINATE)


class GoForm(Form):
    faces = FacesField()


class FindForm(Form):
    place_id = forms.IntegerField(min_value=1, max_value=_LARGEST_ID)


class OfferForm(Form):
    kind = forms.ChoiceField(
        choices=[(each,) * 2 for each in ("creatures", "traps", "loot", "survivors")]
    )
    line = forms.CharField(required=False, max_length=MAX_OFFERS)


class TableNumberForm(Form):
    number = forms.IntegerField(min_value=0, max_value=99)


class SplitForm(Form):
    character_ids = forms.TypedMultipleChoiceField(
        label="Who goes their own way",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one of them."},
    )

    def __init__(self, data: Any, members: list[Character]) -> None:
        super().__init__(data)
        self.set_choices("character_ids", [(each.id, each.name) for each in members])
