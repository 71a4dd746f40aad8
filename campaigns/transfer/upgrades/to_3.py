"""The stash stays behind, beasts keep no coins, lamps need fuel, and pinned notes are pages."""

from campaigns.transfer.values import Record

_ROLLS = ("pool_rolls", "encounters", "score_rolls", "downtime_actions", "friction_rolls")
_NOT_IN_TITLES = str.maketrans("[]|", "()-")
_LIGHT_PARTS = {"lantern": "lamp", "lamp oil": "fuel"}


def upgrade(document: Record) -> None:
    campaign = document.get("campaign")
    if not isinstance(campaign, dict):
        return
    # Earlier versions did not record whether dice were typed, so any play keeps the field.
    campaign["types_dice"] = any(_rows(document, name) for name in _ROLLS)
    _pin_notes(document)
    _mark_used_up(_rows(document, "items"))
    is_afield = campaign.get("expedition") and document.get("expedition_rules")
    for item in _rows(document, "items"):
        if is_afield and not (item.get("character") or item.get("container")):
            item["spot"] = "hauled" if item.get("heavy") else "ground"
    for thing in (*_rows(document, "items"), *_rows(document, "wares")):
        if part := _LIGHT_PARTS.get(str(thing.get("name")).casefold()):
            thing["light_part"] = part
    for character in _rows(document, "characters"):
        coins, purse = character.get("coins"), campaign.get("purse", 0)
        if character.get("role") == "beast" and isinstance(coins, int) and isinstance(purse, int):
            character["coins"], campaign["purse"] = 0, purse + coins


def _mark_used_up(items: list[Record]) -> None:
    """Restock offered the last of each name that was used up, unless its carrier had another."""
    carriers = {str(item.get("id")): item.get("character") for item in items}
    latest = {}
    for item in sorted(items, key=lambda each: not each.get("archived")):
        carrier = item.get("character") or carriers.get(str(item.get("container")))
        if item.get("kind") == "consumable":
            latest[str(carrier), str(item.get("name")).casefold()] = item
    for item in latest.values():
        item["to_restock"] = bool(item.get("archived") and not item.get("uses"))


def _pin_notes(document: Record) -> None:
    standing = [each.get("id") for each in _rows(document, "entries") if each.get("standing")]
    pages = document["pages"] = list[Record]()
    for event in _rows(document, "events"):
        if event.pop("pinned", False) and event.get("entry") in standing:
            text, is_public = str(event.get("text")), event.get("public") or event.get("revealed")
            line = " ".join(text.strip().split("\n")[0].translate(_NOT_IN_TITLES).split())
            title = line if len(line) <= 60 else f"{line[:59]}…"
            event["page"] = len(pages) + 1
            page = {"id": event["page"], "name": title or "A note", "text": text, "pinned": True}
            pages.append(page | {"audience": "everyone" if is_public else "gms"})


def _rows(document: Record, name: str) -> list[Record]:
    rows = document.get(name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
