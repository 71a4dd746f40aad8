from campaigns.models import Item
from tests.campaigns.exports.files import as_far_as


def assert_nothing_is_lost(old, new, *, shipped_rows_too=False):
    """Between two exports. Each database was played in at its own time, and rows are reworded."""
    for name in (
        old.keys() - {"version", "shared_library"} - (set() if shipped_rows_too else {"table_rows"})
    ):
        was = old[name]
        if name == "entries":
            was = [{field: entry[field] for field in entry.keys() - {"at"}} for entry in was]
        if name == "events" and "pages" not in old:
            pinned = [each["text"] for each in was if each.get("pinned")]
            assert [each["text"] for each in new["pages"]] == pinned
            was = [{field: event[field] for field in event.keys() - {"pinned"}} for event in was]
        assert as_far_as(was, new[name]) == was, name


def assert_the_party_is_armed(table):
    """The first release knew its weapons and armor only by name."""
    carried = Item.objects.filter(character=table.character("Bram"))
    arms = {item.name: (item.damage, item.armor) for item in carried}
    assert arms["Warhammer"] == ("d8", 0)
    assert arms["Plate armor"] == ("", 3)
    rope = table.item("Isolde", "Rope, 50 ft")
    assert (rope.damage, rope.armor) == ("", 0)
