"""Playing a Score through its routes."""

from campaigns.actions.crew import crews
from campaigns.models import Clock
from campaigns.presenters.crew.scores import gm_scene
from tests.campaigns.helpers import operation, run_score, start_score

# For a crew whose Friction Roll has two dice.
FACES = {"boon": "11", "annoyance": "44", "impairing": "61"}


def member(table, name):
    return gm_scene(table.campaign).member(table.character(name).pk)


def pick(table, name, action):
    who = member(table, name)
    return next(each.pick for each in (*who.actions, *who.attributes) if each.name == action)


def roll(table, name, action, faces="", **more):
    table.do("score-roll", pick(table, name, action), faces=faces, **more)


def tick_box(table, kind, name):
    """Such as a push: the fields that count it for that character."""
    return {f"{kind}-{table.character(name).pk}": "on"}


def stress(table, *names):
    return [member(table, name).stress for name in names]


def clock(table, name="Open the vault"):
    return Clock.objects.get(campaign=table.pk, name=name)


def score_under(table, kind, result):
    """In a Score of that type, whose Friction event is still secret."""
    run_score(table, "minor")
    table.do("end-downtime", faces=FACES[result], operation=operation(kind))
    start_score(table, kind=kind)


def turn_off(table):
    table.act(crews.configure, plays_scores=False)
