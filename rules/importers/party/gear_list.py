"""A pasted list of gear, a line an item: "3 torches", "Rations (3 uses)", "Tent (bulky)"."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.engine import amounts
from rules.engine.amounts import AMOUNT, COINS, MEASURE, NUMBER
from rules.engine.errors import Refusal
from rules.engine.party import MAX_VALUE, ItemKind
from rules.engine.party.sheet import MAX_SLOTS
from rules.engine.words import excerpt, singular
from rules.importers import json_file, markup, source
from rules.importers.party import gear
from rules.importers.party.gear import ItemDraft
from rules.importers.source import Line
from rules.importers.tables import titles
from rules.importers.tables.markers import BULLET

USUAL_CAPACITY = 4
# More of a thing than this, such as 12 nails, is one bundle.
MOST_COPIES = 5
MOST_FACTS = 6

_MONEY = rf"(?:worth |valued at )?(?P<value>{NUMBER}) ?(?:{COINS}|sp)"
_HEAP = r"(?:an? )?(?:\w{1,20} )?(?:purse|pouch|bag|sack|pile|heap|handful) of "
_COINS = re.compile(
    rf"(?:(?:{_HEAP})?({AMOUNT}) ?{COINS}|{COINS}:? ?[x×]?({NUMBER}))\.?", re.IGNORECASE
)
_COINS_OR_PRICED = re.compile(rf"^{_COINS.pattern}$|\({_MONEY}\)$", re.IGNORECASE)
_FACT = re.compile(
    r"(?P<uses>\d++)(?: ?/ ?(?P<most>\d++))? (?:use|charge|dose|day)s?|uses:? (?P<uses_after>\d++)"
    r"|(?P<slots>\d++) slots?|(?:holds|capacity:?) (?P<capacity>\d++)(?: slots?)?"
    r"|[x×]? ?(?P<count>\d++)[x×]?|(?P<bulky>bulky)|(?P<petty>petty|trinket)"
    r"|(?:quiver|case|bundle|box|bag|pack|pouch|sheaf|tin|jar) of (?P<uses_in>\d++)"
    rf"|(?P<heavy>heavy)|(?P<worn>worn)"
    rf"|{_MONEY}(?P<each> each| apiece| ea\.?)?(?: in all| total)?",
    re.IGNORECASE,
)
_SPELLED_OUT = re.compile(
    rf"^{amounts.IN_WORDS}(?= (?:slot|use|charge|dose))|(?<=holds ){amounts.IN_WORDS}",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"\(?\d{1,3}(?:[.):](?: |$|(?=[^\W\d]))| [-–—] )")
_ASIDE = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
_TAIL = re.compile(r"(?:, |: | [-–—] | (?=[x×] ?\d|worth \d|valued at \d|1?d\d++$))", re.IGNORECASE)
_PRICE_LAST = re.compile(rf"(?<=[^\W\d]) (?={_MONEY}(?: each| apiece)?$)", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"({AMOUNT})(?: ?[x×] | (?!{MEASURE}|of |few |hundred |thousand ))", re.IGNORECASE
)
_A_MEASURE = re.compile(rf"\d++ ?{MEASURE}", re.IGNORECASE)
_OPENS_WITH_AMOUNT = re.compile(rf"(?:{AMOUNT}|some) ", re.IGNORECASE)
# Brackets are matched only so that nothing in them counts. "Flint and steel" is one thing.
_SEPARATOR = re.compile(
    r"\([^()]*+\)|(?P<comma>(?:[,;] ?(?:and|plus) |;|,(?!\d{3}\b)))"
    rf"|(?P<word> (?:and|plus|&|\+) (?=(?:{AMOUNT}|some)(?: |gp\b))"
    rf"| (?:with|holding|containing) (?={AMOUNT} ?{COINS}\b))",
    re.IGNORECASE,
)
_LIMITS = {"slots": MAX_SLOTS, "capacity": MAX_SLOTS, "value": MAX_VALUE}


def read_gear(text: str, known: Iterable[ItemDraft] = ()) -> list[ItemDraft]:
    """Lines indented under a container go inside it, and those under "Mule:" to the stash.

    A line that names something `known` takes its traits, unless it says otherwise.
    """
    text, by_name = source.prepare(text), {each.name.casefold(): each for each in known}
    if json_file.is_json(text):
        raise Refusal("This is JSON, not a list of gear. Import it as a character instead.")
    items: list[ItemDraft] = []
    in_stash, container, depth = False, None, 0
    for line in source.lines(text):
        written, indent = _written(line), len(line.text) - len(line.text.lstrip())
        is_heading = titles.HEADING.match(written) or written.endswith(":")
        if is_heading and not gear.is_container(written):
            in_stash, container = bool(gear.HAULER.search(written)), None
        elif re.search(r"\w", written):
            container = container if indent > depth else None
            parts = _split(written.strip("#: "), by_name)
            for item in (each for part in parts for each in _items(line.number, part, by_name)):
                is_worn = item.worn and not in_stash and container is None
                items.append(replace(item, in_stash=in_stash, inside=container, worn=is_worn))
            if container is None and not in_stash and items[-1].kind == ItemKind.CONTAINER:
                container, depth = len(items) - 1, indent
        if len(items) > gear.MAX_ITEMS:
            first = excerpt(items[gear.MAX_ITEMS].name)
            raise Refusal(f"{gear.TOO_MANY_ITEMS} The first that does not fit is {first}.")
    if not items:
        raise Refusal("There is no gear here. Write one item on each line.")
    return items


def coins_in(item: ItemDraft) -> int:
    """How many, if its line was only money. Silver and copper stay things, to be sold."""
    return item.value if _COINS.fullmatch(item.name) and not item.notes else 0


def _written(line: Line) -> str:
    if len(line.text) > gear.MAX_NOTES:
        raise Refusal(f"Line {line.number} is longer than {gear.MAX_NOTES:,} characters.")
    text = source.one_line(line.text)
    for marker in (BULLET, _NUMBERING):
        text = text[found.end() :] if (found := marker.match(text)) else text
    return source.one_line(markup.from_markdown(text)).rstrip(",;").removesuffix(".")


def _split(written: str, known: Mapping[str, ItemDraft]) -> list[str]:
    """A line is several things if it has coins, or if two parts are known, counted or bracketed."""
    if written.casefold() in known:
        return [written]
    parts: list[str] = []
    for part, is_after_comma in _parts(written):
        # "Jade frog, 50 gp" is a price. After coins, a price or several things, it is coins.
        is_coins = _COINS.fullmatch(part) and (
            parts[1:] or any(map(_COINS_OR_PRICED.search, parts))
        )
        if parts and is_after_comma and not is_coins and (_is_fact(part) or _A_MEASURE.match(part)):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    things = (
        part.casefold() in known or bool(_ASIDE.search(part) or _OPENS_WITH_AMOUNT.match(part))
        for part in parts
    )
    return parts if sum(things) > 1 or any(map(_COINS.fullmatch, parts)) else [written]


def _parts(written: str) -> Iterator[tuple[str, bool]]:
    """Each with whether a bare comma stands before it."""
    start, is_after_comma = 0, False
    for cut in (each for each in _SEPARATOR.finditer(written) if each.lastgroup):
        if part := written[start : cut.start()].strip():
            yield part, is_after_comma
        start, is_after_comma = cut.end(), cut[0] in ",;"
    if part := written[start:].strip():
        yield part, is_after_comma


def _fact(text: str) -> re.Match[str] | None:
    return _FACT.fullmatch(_SPELLED_OUT.sub(lambda found: str(amounts.number(found[0])), text))


def _is_fact(text: str) -> bool:
    return bool(_fact(text) or gear.ARMS.fullmatch(text))


def _items(line: int, written: str, known: Mapping[str, ItemDraft]) -> list[ItemDraft]:
    # A known name may itself hold brackets, or open with a number.
    if entry := known.get(written.casefold()):
        return _as_known(entry, {}, {}, [])
    if coins := _COINS.fullmatch(written):
        value = _number(line, "value", coins[1] or coins[2])
        return [ItemDraft(written, ItemKind.TREASURE, 0, value=value)]
    name, facts, notes = _take_apart(written)
    if money := re.fullmatch(_MONEY, name, re.IGNORECASE):
        facts |= {"value": money["value"], "petty": "petty"}
    elif "count" not in facts and (counted := _COUNT_FIRST.match(name)):
        name, number = name[counted.end() :], amounts.number(counted[1])
        # "A torch" has as many uses as "Torch".
        facts |= {"count": str(number)} if number > 1 or counted[1].isdigit() else {}
    if uses := facts.pop("uses_after", "") or facts.pop("uses_in", ""):
        facts["uses"] = uses
    # A heavy crossbow is a kind of crossbow, and no load to haul.
    if gear.is_tool(name) and "heavy" in facts:
        notes.append(facts.pop("heavy"))
    numbers = {key: _number(line, key, each) for key, each in facts.items() if each[0].isdigit()}
    others = gear.armed(ItemDraft(name), notes)[1]
    if entry := known.get(name.casefold()) or known.get(singular(name).casefold()):
        items = _as_known(entry, facts, numbers, others)
    else:
        items = _guessed(name[0].upper() + name[1:], facts, numbers, others)
    return _valued(line, [gear.armed(item, notes)[0] for item in items], facts, numbers)


def _valued(
    line: int, items: list[ItemDraft], facts: dict[str, str], numbers: dict[str, int]
) -> list[ItemDraft]:
    """Treasure's price is for the lot, unless it says "each". Its items share that out."""
    if items[0].kind != ItemKind.TREASURE:
        return items
    is_each = "each" in facts or "value" not in numbers
    total = items[0].value * (max(1, numbers.get("count", 1)) if is_each else 1)
    share, odd = divmod(total, len(items))
    _number(line, "value", str(share))
    return [replace(item, value=share + (n < odd)) for n, item in enumerate(items)]


def _as_known(
    entry: ItemDraft, facts: dict[str, str], numbers: dict[str, int], notes: list[str]
) -> list[ItemDraft]:
    count, uses = numbers.get("count", 1), numbers.get("uses")
    size, capacity = _size(facts, entry.size), numbers.get("capacity", 0)
    if entry.kind == ItemKind.CONTAINER and not capacity:
        capacity = numbers.get("slots", entry.capacity)
    else:
        size = numbers.get("slots", size)
    if entry.kind == ItemKind.CONSUMABLE and uses is None:
        uses, count = numbers.get("count", entry.max_uses), 1

    item = replace(entry, size=size, notes=", ".join(notes))
    if capacity:
        kind, size = ItemKind.CONTAINER, max(size, 1)
        item = replace(item, kind=kind, size=size, capacity=capacity, is_ration=False)
    elif uses is not None:
        most = max(uses, numbers.get("most", entry.max_uses), 1)
        item = replace(item, kind=ItemKind.CONSUMABLE, uses=uses, max_uses=most)
    elif item.kind == ItemKind.TREASURE:
        item = replace(item, value=numbers.get("value", entry.value))
    if _is_bundle(count, size):
        suffix = f" ×{count}"
        name = excerpt(item.name, gear.MAX_NAME - len(suffix)) + suffix
        item, count = replace(item, name=name), 1
    return _copies(item, count, facts, numbers)


def _guessed(
    name: str, facts: dict[str, str], numbers: dict[str, int], notes: list[str]
) -> list[ItemDraft]:
    count, uses = numbers.get("count", 1), numbers.get("uses")
    size, capacity = _size(facts, 1), numbers.get("capacity", 0)
    if not capacity and gear.is_container(name) and size and uses is None:
        capacity = numbers.get("slots", USUAL_CAPACITY)
    else:
        size = numbers.get("slots", size)

    if uses is None and gear.is_supply(name):
        uses, count = count, 1
    if _is_bundle(count, size):
        name, count = f"{name} ×{count}", 1
    item = gear.guess(
        singular(name) if count > 1 else name,
        size=size,
        uses=uses,
        max_uses=numbers.get("most", 0),
        capacity=capacity,
        value=numbers.get("value", 0),
        notes=", ".join(notes),
    )
    return _copies(item, count, facts, numbers)


def _size(facts: dict[str, str], usual: int) -> int:
    return 0 if "petty" in facts else 2 if "bulky" in facts else usual


def _is_bundle(count: int, size: int) -> bool:
    return count > 1 and (count > MOST_COPIES or not size)


def _copies(
    item: ItemDraft, count: int, facts: dict[str, str], numbers: dict[str, int]
) -> list[ItemDraft]:
    if "value" in numbers and item.kind != ItemKind.TREASURE:
        price = f"Worth {numbers['value']:,}{' each' if 'each' in facts else ''}"
        value = numbers["value"] // (1 if "each" in facts else max(count, 1))
        notes = f"{price}, {item.notes}".strip(", ")[: gear.MAX_NOTES]
        item = replace(item, value=value, notes=notes)
    item = replace(item, worn=item.worn or "worn" in facts, heavy="heavy" in facts)
    return [item] * max(count, 1)


def _take_apart(written: str) -> tuple[str, dict[str, str], list[str]]:
    """The name, the facts that we have fields for, and whatever else stood in brackets."""
    asides = [
        part for aside in _ASIDE.findall(written) for part in re.split(r"[,;](?!\d{3}\b)", aside)
    ]
    name = source.one_line(_ASIDE.sub(" ", written))
    for _ in range(MOST_FACTS):
        cuts = [*_TAIL.finditer(name)] or [*_PRICE_LAST.finditer(name)]
        if not cuts or not _is_fact(tail := name[cuts[-1].end() :]):
            break
        asides.append(tail)
        name = name[: cuts[-1].start()].rstrip(" ,:-–—")
    facts: dict[str, str] = {}
    notes = []
    for aside in filter(None, map(str.strip, asides)):
        if fact := _fact(aside):
            facts |= {key: each for key, each in fact.groupdict().items() if each}
        else:
            notes.append(aside)
    return name or written, facts, notes


def _number(line: int, fact: str, written: str) -> int:
    number, most = amounts.number(written), _LIMITS.get(fact, gear.MAX_USES)
    if number > most:
        raise Refusal(f"Line {line}: {written[:20]} is too many; the most there is {most:,}.")
    return number
