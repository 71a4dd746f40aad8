from rules.engine.world.corridors import cleared_with


def test_a_way_stays_barred_if_it_has_another_door_or_does_not_share_this_one():
    start, door, second, beyond = [1, 1], [5, 1], [9, 1], [5, 9]
    barred = {
        "same": [beyond, door],
        "two doors": [start, door, second],
        "by hand": [start, beyond],
    }
    assert cleared_with([start, door], barred | {"undrawn": []}, [[start, beyond]]) == ["same"]
