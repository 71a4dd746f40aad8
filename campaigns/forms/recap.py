from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.http import QueryDict

from campaigns.exports import recap
from campaigns.forms.base import Form
from campaigns.models import Campaign, Entry, Expedition
from campaigns.presenters.sessions import sessions

_zones = cache(available_timezones)


class DayField(forms.DateField):
    # Near the calendar's ends, a change of zone would fall off it.
    default_validators = [MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(9000, 1, 1))]

    def __init__(self, label: str) -> None:
        widget = forms.DateInput({"type": "date"})
        super().__init__(label=label, required=False, input_formats=["%Y-%m-%d"], widget=widget)


class RecapForm(Form):
    # An expedition's id, or a session as "s3".
    expedition = forms.TypedChoiceField(
        label="Recap of",
        coerce=lambda of: int(of) if of.isdigit() else of,
        empty_value=None,
        required=False,
    )
    first = DayField("From")
    last = DayField("To")
    version = forms.ChoiceField(
        choices=[("players", "For the players: no spoilers"), ("gm", "For the GM: with secrets")]
    )
    # The browser fills these in. Its offset serves if the server does not know its zone's name.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)
    offset = forms.IntegerField(
        required=False, min_value=-1439, max_value=1439, widget=forms.HiddenInput
    )

    def __init__(self, query: QueryDict, campaign: Campaign) -> None:
        self.campaign = campaign
        every = Expedition.objects.filter(campaign=campaign, archived=False).order_by("-id")
        self.sessions = sessions(campaign)
        self.names: dict[int | str, str] = {f"s{n}": name for n, name in self.sessions.choices()}
        self.names |= dict(every.values_list("id", "name"))
        dated = "first" in query or "last" in query
        latest = f"s{len(self.sessions.ends)}" if self.sessions.ends else next(iter(self.names), "")
        usual = {"version": "players", "expedition": "" if dated else latest}
        super().__init__(usual | query.dict())
        self.set_choices("expedition", [*self.names.items(), ("", "A range of dates")])

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first and not self.cleaned_data.get("expedition"):
            self.add_error("last", "The range ends before it starts.")

    @property
    def zone_used(self) -> tzinfo:
        name, offset = self.cleaned_data["zone"], self.cleaned_data["offset"]
        if name in _zones():
            return ZoneInfo(name)
        return timezone(timedelta(minutes=offset)) if offset else UTC

    @property
    def title(self) -> str:
        if expedition := self.cleaned_data["expedition"]:
            return self.names[expedition]
        first, last = (
            (day := self.cleaned_data[name]) and recap.long_date(day) for name in ("first", "last")
        )
        if first and last:
            return str(first) if first == last else f"{first} to {last}"
        return f"since {first}" if first else f"up to {last}" if last else "the story so far"

    def entries(self) -> QuerySet[Entry]:
        chosen, entries = self.cleaned_data, self.campaign.entries.all()
        if isinstance(chosen["expedition"], str):
            return entries.filter(self.sessions.holding(int(chosen["expedition"][1:])))
        if chosen["expedition"]:
            return entries.filter(expedition=chosen["expedition"])
        if chosen["first"]:
            entries = entries.filter(at__gte=self._midnight(chosen["first"]))
        if chosen["last"]:
            entries = entries.filter(at__lt=self._midnight(chosen["last"] + timedelta(days=1)))
        return entries

    def markdown(self) -> str:
        secrets = self.cleaned_data["version"] == "gm"
        return recap.write(
            self.campaign, self.title, self.entries(), self.zone_used, secrets=secrets
        )

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self.zone_used)
