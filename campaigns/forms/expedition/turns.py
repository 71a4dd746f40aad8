from typing import Any

from django import forms
from django.contrib.auth.models import User

from campaigns.forms.base import FacesField, Form, IdField
from campaigns.models import Campaign, Step
from campaigns.models.expedition import MAX_DISTANCE
from campaigns.presenters.world import places
from rules.engine import clock
from rules.engine.pool import Face
from rules.models import Environment


class EnvironmentField(forms.ModelChoiceField[Environment]):
    def label_from_instance(self, environment: Environment) -> str:
        """A GM's copy keeps the name of the shared original."""
        owner = environment.owner
        return f"{environment} ({owner}’s)" if owner else str(environment)


class TravelForm(Form):
    environment = EnvironmentField(
        Environment.objects.none(), required=False, empty_label="Somewhere uncharted (no tables)"
    )

    def __init__(self, data: Any, user: User, campaign: Campaign) -> None:
        # The party may be in an environment that belongs to a co-GM.
        here = campaign.expedition.environment_id if campaign.expedition else None
        offered = Environment.objects.open_to(user) | Environment.objects.filter(pk=here or 0)
        super().__init__(data, initial={"environment": here})
        self.fields["environment"].queryset = offered.select_related("owner")  # type: ignore[attr-defined]
        if (now := campaign.expedition) and now.from_safety is not None:
            self.fields["from_safety"] = forms.IntegerField(
                label="How far is safety from there?",
                help_text=f"In its own turns or watches. It is {now.distance} now, and left empty "
                "it stays as long in game time.",
                required=False,
                min_value=0,
                max_value=MAX_DISTANCE,
            )


class BeginForm(TravelForm):
    name = forms.CharField(max_length=80, initial="A new expedition", help_text="Players see it.")

    place_id = IdField(label="It starts at", required=False)

    field_order = ["name", "place_id"]

    def __init__(self, data: Any, user: User, campaign: Campaign) -> None:
        super().__init__(data, user, campaign)
        if starts := places.starts(campaign):
            self.set_choices("place_id", [("", "No site: I keep the map myself"), *starts])
            self.initial["place_id"] = places.last_haven(campaign)
        else:
            self.leave_out("place_id")
        offered = Environment.objects.open_to(user)
        newest_own = offered.filter(owner=user).order_by("id").last()
        self.initial["environment"] = newest_own or offered.filter(name="Dungeon").first()


class PerilForm(Form):
    in_peril = forms.BooleanField(required=False)


class TurnForm(Form):
    step = forms.ChoiceField(label="Length of a turn", choices=Step.choices)
    faces = FacesField()


class PassTurnsForm(Form):
    most = forms.IntegerField(label="Turns, at most", min_value=1, max_value=100, initial=6)
    step = forms.ChoiceField(label="Length of a turn", choices=Step.choices)
    faces = FacesField(help_text="For the first of them. Leave it empty, and Grindstone rolls.")


class RollNowForm(Form):
    face = forms.TypedChoiceField(
        choices=[(face.slug, face.slug) for face in (Face.ENVIRONMENT, Face.ENCOUNTER)],
        coerce=lambda slug: Face[slug.upper()],
    )


class TimerForm(Form):
    name = forms.CharField(max_length=80, help_text="Players see it, unless you tick the last box.")
    amount = forms.IntegerField(label="Lasts", min_value=1, max_value=9999, initial=6)
    unit = forms.ChoiceField(label="Counted in", initial=Step.TURN)
    is_light = forms.BooleanField(label="It gives light", required=False)
    private = forms.BooleanField(label="Only the GM sees it", required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        steps = {step.value: campaign.seconds(step) for step in Step}
        self.units = steps | {"minute": 60, "hour": 3600, "day": 86_400}
        names = ("Combat rounds", "Dungeon turns", "Watches", "Minutes", "Hours", "Days")
        self.set_choices("unit", list(zip(self.units, names, strict=True)))

    def arguments(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        given["seconds"] = given.pop("amount") * self.units[given.pop("unit")]
        return given


class TimeLeftForm(Form):
    minutes = forms.IntegerField(label="Minutes left", min_value=1, max_value=1_000_000)

    def arguments(self) -> dict[str, Any]:
        return {"left": self.cleaned_data["minutes"] * 60}


class ClockForm(Form):
    day = forms.IntegerField(min_value=1, max_value=100_000)
    time = forms.TimeField(
        input_formats=["%H:%M", "%H.%M", "%H", "%I:%M %p", "%I %p", "%I%p"],
        widget=forms.TimeInput({"type": "time"}),
        error_messages={"invalid": "Write it like 14:30."},
    )

    def arguments(self) -> dict[str, Any]:
        day, time = self.cleaned_data["day"], self.cleaned_data["time"]
        return {"moment": (day - 1) * clock.DAY + time.hour * clock.HOUR + time.minute * 60}
