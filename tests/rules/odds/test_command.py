"""No test here is given the database, so each also shows that the command needs none."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.rules import cases

CASES = cases.load("odds")


def run(*args):
    out = StringIO()
    call_command("odds", *args, stdout=out)
    return out.getvalue()


def figures(*args):
    return json.loads(run("--json", *args))


@pytest.mark.parametrize("draft", ["jewelsea", "fear_the_dark"])
def test_the_json_has_a_row_for_each_pool_size_shaped_as_the_worked_cases(draft):
    rows = figures("--rules", draft)["roll"]
    assert [row["dice"] for row in rows] == list(range(1, 13))
    assert rows[:6] == [case for case in CASES["roll"] if case["rules"] == draft]


@pytest.mark.parametrize("case", CASES["long_run"], ids="base {0[base]}".format)
def test_the_json_has_the_long_run_for_the_base_asked_for(case):
    assert figures("--base", str(case["base"]))["long_run"] == [case]


def test_ones_never_match_has_a_flag():
    assert {row["respite"] for row in figures("--ones-never-match")["roll"]} == {"0"}


def test_extras_past_needed_has_a_flag():
    [default], [changed] = figures()["long_run"], figures("--extras-past-needed")["long_run"]
    assert changed["grind"] < default["grind"]
    assert changed["met"] == default["met"]


@pytest.mark.parametrize("typed", ["fear-the-dark", " Fear the Dark", "FEAR_THE_DARK"])
def test_a_draft_is_read_however_it_is_typed(typed):
    assert figures("--rules", typed, "--base", "0") == figures("--rules", "fear_the_dark")


def test_without_json_the_figures_are_tables():
    lines = [" ".join(line.split()) for line in run("--base", "2").splitlines()]
    assert lines[0] == "Jewelsea, base friction 2"
    assert "2 16.7% 13.9% 2.8% 2.8% 2.8% 2.8% 2.8% 2.8% 5.6%" in lines
    assert "Encounters in all 12.5812" in lines
    assert "Classic check 16.7% 42.1% 66.5% 88.8% 96.2% 12.0" in lines


@pytest.mark.parametrize("case", cases.load("ahead")["ahead"])
def test_the_json_looks_ahead_as_the_worked_cases_do(case):
    args = [f"--{name}={case[name]}" for name in ("rules", "turns", "pool", "base")]
    ahead = figures(*args, *["--spoor"] * case["spoor"])["ahead"]
    assert ahead == {"chance": case["chance"], "expected": case["expected"]}


def test_the_pool_defaults_to_base_friction():
    ahead = ("--turns", "200", "--base", "2")
    assert figures(*ahead) == figures(*ahead, "--pool", "2") != figures(*ahead, "--pool", "0")
    assert "ahead" not in figures()


def test_looking_ahead_ends_with_the_chance_of_no_monsters():
    printed = run("--turns", "6", "--pool", "3", "--base", "2", "--spoor")
    assert "The next 6 turns (pool: 3 dice; a spoor waiting)" in printed
    assert "No encounter: 31.7%. This assumes base friction 2" in printed


@pytest.mark.parametrize(
    ("rules", "met", "within_12"),
    [("classic", 8.3333, 0.665), ("Overloaded die", 16.6667, 0.888), ("underclock", 16.9, 0.998)],
)
def test_the_rivals_have_their_published_figures(rules, met, within_12):
    found = figures("--rules", rules, "--turns", "12")
    assert found["long_run"][0]["met"] == pytest.approx(met, rel=0.01)
    assert round(found["ahead"]["chance"]["met"], 3) == within_12
    assert "No encounter: " in run("--rules", rules, "--turns", "12")


def test_the_rivals_house_rules_and_dials_have_flags():
    def met(args):
        return figures("--turns", "1", *args.split())["ahead"]["chance"]["met"]

    assert met("--rules classic --check-every 1 --check-chance 3") == 0.5
    assert met("--rules overloaded --face-5 encounter --face-6 Encounter") == 0.5
    assert met("--rules underclock --count 4 --die 8") == 0.5
    assert "Encounters never come." in run("--rules", "overloaded", "--face-1", "nothing")


def test_the_title_names_the_house_rules():
    assert run("--ones-never-match").startswith("Jewelsea, base friction 0, 1s never match\n")


def test_only_what_is_certain_is_shown_as_certain():
    rows = [line.split()[:3] for line in run("--rules", "fear_the_dark").splitlines()]
    assert ["12", "100%", ">99.9%"] in rows


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--rules dnd", "choose jewelsea, fear_the_dark, .* or underclock, not 'dnd'"),
        ("--turns 0", "--turns is 1 to 200, not 0"),
        ("--turns 201", "--turns is 1 to 200, not 201"),
        ("--turns 6 --pool 21", "--pool is 0 to 20, not 21"),
        ("--pool 0", "--pool needs --turns"),
        ("--spoor", "--spoor needs --turns"),
        ("--rules classic --base 1", "--base is for Jewelsea: Classic check has no"),
        ("--rules underclock --turns 6 --pool 2", "--pool is for Jewelsea and Fear the Dark"),
        ("--rules underclock --turns 6 --die 7", "--die is one of 6, 8, 10, 12, 20, not 7"),
        ("--rules classic --check-chance 7", "--check-chance: .* less than or equal to 6"),
        ("--rules overloaded --face-1 dragons", "--face-1 is one of encounter, sign"),
        ("--base 4", "Base friction is 0 to 3, not 4"),
        ("--base -1", "Base friction is 0 to 3, not -1"),
        ("--base two", "--base: invalid int value: 'two'"),
        ("--rules fear_the_dark --base 1", "--base is for Jewelsea"),
        ("--rules fear_the_dark --ones-never-match", "--ones-never-match is for Jewelsea"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(args, message):
    with pytest.raises(CommandError, match=message):
        run(*args.split())
