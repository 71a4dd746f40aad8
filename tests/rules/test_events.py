from rules.engine.events import Kind, What, Who, say

ISOLDE, TAM = Who(1, "Isolde"), Who(2, "Tam")
ROPE = What(7, "Rope", ISOLDE)


def told(wording, **values):
    return say(Kind.GEAR, "test", wording, public=True, **values)


def test_an_event_has_its_values_and_involves_all_that_they_name():
    event = told("Handed to {to}: {item:owned}.", item=ROPE, to=TAM, uses=3)
    assert event.text == "Handed to Tam: Isolde’s Rope."
    assert event.values == {"item": "Rope", "to": "Tam", "uses": 3}
    assert (event.character_id, event.item_id, event.others) == (1, 7, (TAM,))


def test_its_own_player_is_told_that_it_is_theirs():
    assert told("Damaged: {item:owned}.", item=ROPE).yours == "Damaged: your Rope."
    assert told("{who:Whose} sheet is edited.", who=TAM).yours == "Your sheet is edited."
    assert told("{who} joins.", who=TAM).yours == ""


def test_what_people_type_stays_as_they_typed_it():
    event = told("{who}: {what}.", who=Who(1, "{who}"), what="asks “{0.__class__}?”")
    assert event.text == "{who}: asks “{0.__class__}?”"


def test_a_list_is_told_as_one_and_each_member_is_involved():
    event = told("{items:Owned} fall.", items=[What(8, "Tent"), ROPE])
    assert event.text.startswith("The Tent and Isolde’s Rope")
    assert event.others == (ROPE,)
