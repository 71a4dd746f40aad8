"""A long campaign's file, made from a short one's, since playing one takes minutes."""

import json


def lengthened(text, turns):
    """With the journal of its turns repeated until it has that many."""
    file = json.loads(text)
    played = {roll["entry"] for roll in file["pool_rolls"]}
    steps = {"entry": len(file["entries"]), "event": len(file["events"])}
    kinds = {"entries": "entry", "events": "event", "involvements": None, "pool_rolls": None}
    for section, kind in kinds.items():
        rows = [row for row in file[section] if row.get("entry", row.get("id")) in played]
        moved = steps | {"id": steps.get(kind)}
        file[section] += [
            row | {name: row[name] + n * moved[name] for name in row.keys() & moved.keys()}
            for n in range(1, turns // len(played))
            for row in rows
        ]
    return json.dumps(file, ensure_ascii=False).encode()
