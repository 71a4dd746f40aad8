import re

from django.db import models

from campaigns.models.characters import Character
from campaigns.models.journal import History, State
from campaigns.models.pages import Page
from rules.engine.crew import action_roll
from rules.engine.crew import cycle as crew
from rules.engine.crew.action_roll import Result
from rules.engine.crew.cycle import MAX_TIER, MAX_TRACK, Phase
from rules.engine.crew.score import STATED_EFFECTS, Position
from rules.fields import as_value, between, choices
from rules.models.crew import EventCells


class FrictionRoll(State):
    pool = models.PositiveSmallIntegerField()
    faces = models.JSONField()
    # The column and its text: blank until the GM picks one, or the next Score starts.
    operation = models.CharField(max_length=40, blank=True)
    text = models.TextField(blank=True)
    # The cell as the table had it, before its dice were rolled.
    cell = models.TextField(blank=True, default="")
    revealed = models.BooleanField(default=False)
    # The cell's effect, if it carries one.
    effect = models.JSONField(null=True, blank=True)
    # The contact, enemy or rival that it calls for.
    person = models.ForeignKey("Page", models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.result.label}: {self.text}" if self.text else self.result.label

    @property
    def tie(self) -> str:
        """Which kind of person its text calls for, if any."""
        found = re.search(r"(?i)\b(contact|enem|rival)", self.text)
        return found[1].lower().replace("enem", "enemy") if found else ""

    def people(self) -> list[Page]:
        """The living who fit its text, and are tied to someone with the crew."""
        ties = [self.tie] if self.tie == Page.Tie.CONTACT else [Page.Tie.ENEMY, Page.Tie.RIVAL]
        pages = Page.objects.filter(campaign=self.campaign_id, archived=False, tie__in=ties)
        tied = pages.filter(tied_to__status="present", tied_to__archived=False)
        rows = tied.select_related("tied_to").defer("text") if self.tie else ()
        living = [each for each in rows if not each.is_dead]
        return [each for each in living if each.tie == self.tie] or living

    @property
    def free_load(self) -> int:
        is_boon = self.revealed and self.result == Result.BOON
        return int(is_boon and bool(re.search(r"(?i)\bload\b", self.text)))

    def is_read_from(self, column: EventCells) -> bool:
        was = self.operation, self.cell or self.text, self.effect
        return was == (column.name, column.event(self.result), column.effects.get(self.result))

    @property
    def result(self) -> Result:
        return action_roll.read(self.pool, self.faces).result


def default_attributes() -> list[str]:
    return ["Insight", "Prowess", "Resolve"]


class Crew(State):
    name = models.CharField(max_length=80)
    tier = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_TIER))
    friction = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_TRACK))
    entropy = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_TRACK))
    remainder = models.PositiveSmallIntegerField(default=0, validators=between(0, MAX_TRACK))
    burned = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=10, choices=choices(Phase), default="ready")
    # The number of the Score under way, or of the last one.
    cycle = models.PositiveIntegerField(default=0)
    score = models.CharField(max_length=80, blank=True)
    operation = models.CharField(max_length=40, blank=True)
    target = models.ForeignKey("Faction", models.SET_NULL, null=True, blank=True, related_name="+")
    patron = models.ForeignKey("Faction", models.SET_NULL, null=True, blank=True, related_name="+")
    # This Downtime has one action each.
    at_war = models.BooleanField(default=False)
    # A group action that waits for its members' own rolls: see `actions.crew.group_rolls`.
    group_action = models.JSONField(default=dict, blank=True)
    # From the end of a Downtime to the end of the next Score.
    roll = models.ForeignKey(FrictionRoll, models.SET_NULL, null=True, blank=True)
    plays_scores = models.BooleanField(
        "Play Scores here",
        default=True,
        help_text="The roster, rolls, stress, harm and counters. Turning it off loses nothing.",
    )
    attribute_names = models.JSONField("attributes", default=default_attributes)
    # What the GM, or the engagement roll, has set for the next action roll.
    position = models.CharField(max_length=10, choices=choices(Position), default="risky")
    effect = models.CharField(max_length=10, choices=choices(STATED_EFFECTS), default="standard")

    def __str__(self) -> str:
        return self.name

    def as_value(self) -> crew.Crew:
        return as_value(self, crew.Crew)

    def downtime(self) -> "models.QuerySet[DowntimeAction]":
        """The actions taken since the last Score."""
        return self.actions.filter(cycle=self.cycle, entry__standing=True)

    @property
    def rolls_here(self) -> bool:
        return self.plays_scores and self.phase != Phase.BURNED_OUT

    @property
    def is_defined_by_event(self) -> bool:
        """The Score under way is the one that a Mission Critical event sets."""
        in_score = self.phase == Phase.SCORE
        return bool(in_score and self.roll and self.roll.result == Result.MISSION_CRITICAL)


class Clock(State):
    """A long-term project, a clock of the Score, or a faction's."""

    LIMIT = 500

    crew = models.ForeignKey(Crew, models.CASCADE, related_name="clocks")
    faction = models.ForeignKey("Faction", models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=80)
    segments = models.PositiveSmallIntegerField(default=8, validators=between(4, 12))
    filled = models.PositiveSmallIntegerField(default=0, validators=between(0, 12))
    private = models.BooleanField("only the GM sees it", default=False)
    veiled = models.BooleanField("players know of it, but not how full it is", default=False)
    # It is put away when the Score ends, unless it is kept.
    for_score = models.BooleanField(default=False)
    reward = models.PositiveSmallIntegerField(
        "Entropy removed when done", default=0, validators=between(0, 99)
    )
    major = models.BooleanField("a major project: Entropy goes to 0 when done", default=False)
    # A clock that is wound back and filled again pays once.
    rewarded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def done(self) -> bool:
        return self.filled >= self.segments

    @property
    def shows_progress(self) -> bool:
        return not (self.private or self.veiled)


class Boon(State):
    LIMIT = 200

    crew = models.ForeignKey(Crew, models.CASCADE, related_name="boons")
    character = models.ForeignKey(Character, models.CASCADE)
    # Blank until someone writes it down.
    text = models.CharField("boon", max_length=200, blank=True)

    def __str__(self) -> str:
        return self.text or "A boon, not yet named"


class LedgerLine(History):
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="ledger")
    cycle = models.PositiveIntegerField()
    cause = models.TextField()
    # The faction that it came from.
    source = models.CharField(max_length=80, blank=True, default="")
    friction = models.SmallIntegerField(default=0)
    entropy = models.SmallIntegerField(default=0)
    tier = models.SmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.cause


class DowntimeAction(History):
    crew = models.ForeignKey(Crew, models.CASCADE, related_name="actions")
    cycle = models.PositiveIntegerField()
    character = models.ForeignKey(Character, models.CASCADE)
    # No faces, for an action that needs no roll.
    pool = models.SmallIntegerField(default=0)
    faces = models.JSONField(default=list, blank=True)
    vice = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.character}, after Score {self.cycle}"
