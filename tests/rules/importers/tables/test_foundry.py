import json

import pytest

from rules.engine.errors import Refusal
from rules.importers import read_tables
from tests.rules.importers.reading import one, rows, texts

FOG, SUN = {"range": [1, 2], "text": "Fog"}, {"range": ["3", 3.0], "text": "Sun"}


def table(*results, **fields):
    return json.dumps({"name": "Sky", "results": results} | fields)


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"name": "Fog", "description": ""}, "Fog"),
        ({"name": "", "description": "<p>Fog</p><p>rolls in</p>"}, "Fog rolls in"),
        ({"name": "Fog", "description": "Sight is halved."}, "Fog: Sight is halved."),
        ({"name": "Fog", "text": "Fog", "description": None}, "Fog"),
        ({"text": "[[/r 2d4[rats] # how many]] @UUID[Actor.a1]{Rats}"}, "2d4 Rats"),
        ({"text": "[[/roll 1d6]]{d6 hours} of @Compendium[pack.Rain]"}, "d6 hours of Rain"),
        ({"text": "[[/r 2d6]]{goblins}"}, "2d6 goblins"),
        ({"text": "Take @Damage[2d6[fire]]"}, "Take 2d6 fire"),
        ({"text": "@Check[type:reflex|dc:20] or fall"}, "reflex DC 20 or fall"),
        ({"text": "&lt;b&gt; is <em>bold</em>, and 2 < 3"}, "<b> is bold, and 2 < 3"),
        ({"text": "Fog\x00\ud800bank"}, "Fog bank"),
    ],
)
def test_text_comes_from_whichever_fields_have_it(fields, text):
    assert texts(one(table({"range": [1, 1]} | fields))) == [text]


@pytest.mark.parametrize("formula", ["", None, "d3"])
def test_rows_are_sorted_and_the_formula_may_be_empty(formula):
    draft = one(table(SUN, FOG, formula=formula))
    assert (draft.dice, rows(draft)) == ("1d3", [(1, 2, "Fog"), (3, 3, "Sun")])
    assert (draft.warnings, draft.suggested_dice) == ((), "")


def test_a_formula_one_too_high_is_kept_and_a_fix_offered():
    draft = one(table(FOG, SUN, formula="1d4"))
    assert (draft.dice, draft.suggested_dice) == ("1d4", "1d3")
    assert not one(table(FOG, SUN, formula="1d6")).suggested_dice


def test_a_formula_that_we_cannot_roll_is_replaced_with_a_warning():
    draft = one(table(FOG, SUN, formula="1d3 + @level"))
    assert draft.dice == "1d3"
    assert "@level" in draft.warnings[0]


def test_weights_count_only_when_there_are_no_ranges():
    draft = one(table({"weight": 2, "text": "Fog"}, {"text": "Sun"}))
    assert rows(draft) == [(1, 2, "Fog"), (3, 3, "Sun")]


def test_raw_control_characters_are_read_as_spaces():
    assert texts(one(table(FOG).replace("Fog", "Fog\t\n\x0bbank"))) == ["Fog bank"]


def test_unusable_results_and_the_description_are_left_out():
    draft = one(table(FOG, {"range": [3, 3]}, {"text": "Hail"}, description="<p>At dawn</p>"))
    assert list(map(str, draft.left_out)) == [
        "Result 2 has no text",
        "Result 3 has no range: Hail",
        "The table’s description: At dawn",
    ]


@pytest.mark.parametrize("shape", ["[%s, %s]", "%s\n%s\n", '{"tables": [%s, %s]}'])
def test_a_file_may_hold_several_tables(shape):
    found = read_tables(shape % (table(FOG), table(SUN, name="Noon")))
    assert [draft.name for draft in found] == ["Sky", "Noon"]


def test_a_file_cut_short_anywhere_says_so():
    text = table(FOG, SUN, replacement=True, img=None, description="Kälte [{x}]")
    for length in range(1, len(text)):
        with pytest.raises(Refusal, match="cut short"):
            read_tables(text[:length])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": "Wren", "hp": 4, "strength": 9, "items": []}', "Kettlewright character"),
        ('{"format": "grindstone-campaign", "version": 9}', "Grindstone campaign"),
        ('{"name": "Sky"}', "holds no table"),
        (table(), "has no rows"),
        (f"// From the shop\n{table(FOG)}", "JSON starts on line 2"),
        ('{"name": "Sky",\n"results": [,]}', "not valid JSON at line 2"),
        ('{"a":' * 60 + "1" + "}" * 60, "nested"),
        ('{"a":' * 100_000, "nested"),
        ('{"a": ' + "9" * 5_000 + "}", "digits"),
    ],
    ids=lambda value: value[:30],
)
def test_other_json_is_refused_for_what_it_is(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_tables(text)


def test_a_secret_stays_the_gms():
    text = '<p>A chest</p><section class="secret" id="s1"><p>It bites: [[/r 1d8]]</p></section>'
    [row] = one(table({"range": [1, 1], "description": text})).rows
    assert (row.text, row.note) == ("A chest", "It bites: 1d8")


@pytest.mark.parametrize(
    ("written", "text", "lost"),
    [
        ("Meet @UUID[Actor.Xy12Xy12Xy12Xy12]", "Meet (unnamed actor)", "Actor.Xy12Xy12Xy12Xy12"),
        ('A map <img src="map.png">', "A map", "a picture"),
    ],
)
def test_whatever_is_lost_is_named(written, text, lost):
    draft = one(table({"range": [1, 1], "text": written}))
    assert texts(draft) == [text]
    assert lost in draft.warnings[0]
