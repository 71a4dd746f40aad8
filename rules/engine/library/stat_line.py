"""One creature's numbers as books print them: `4 HP, 1 Armor, 12 STR, claws (d6+d6)`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.engine.creatures import MAX_ARMOR, MAX_ATTACKS, Attack, Creature, read_damage
from rules.engine.errors import Refusal
from rules.engine.words import excerpt

MAX_GUARD = 999
MAX_SAVE = 99
MAX_NAME = 100
MAX_NOTES = 10_000
MAX_ATTACK_NAME = 60

_SAVES = ("first", "second", "third")
_SAVE_NAMES = ("STR", "DEX", "WIL")
# In English, then in German, French, Spanish, Portuguese and Italian. Those count only as they
# are printed, since "for 3" and "force 2" are also English.
_LABELS = {
    "guard": r"hit points|hit protection|guard|h\.?p|gd|(?-i:TP|LP|Trefferpunkte|PV|PG|PdG|PF)",
    "levels": "hit dice|hd",
    "other": "armou?r class|ac|thac0|con|int|wis|morale|ml",
    "armor": "armou?r|arm|rüstung|armure|armadura|armatura",
    "first": "strength|str|vigou?r|vig|stä|stärke|(?-i:STA|FOR|Force|FUE|Fuerza|Força|Forza)",
    "second": "dexterity|dex|clarity|cla|agility|agi|geschick|dextérité|destrezz?a|(?-i:GES|DES)",
    "third": "willpower|will|wil|charisma|cha|spirit|spi|ctrl"
    "|willenskraft|wille|volonté|voluntad|vontade|volontà|(?-i:VOL|VON)",
}
_LABEL = "|".join(_LABELS.values())
STAT = re.compile(
    rf"(?<![\w+])(?:(?P<before>[0-9]{{1,4}}) ?(?P<unit>{_LABEL})\b(?![(:])"
    rf"|(?P<label>{_LABEL}|(?-i:A(?=[0-9])))[ :=.]{{0,3}}"
    r"(?P<after>[0-9]{1,4}|½)(?:d[0-9]{1,2})?(?!\w))",
    re.IGNORECASE,
)
# A number with a label that we do not know, such as a campaign's own save: "12 Might", "VOI 13".
_UNKNOWN_LABEL = r"[A-ZÀ-Þ][^\W\d]{1,19}+"
UNKNOWN_STAT = rf"(?:[0-9]{{1,2}} ?{_UNKNOWN_LABEL}|{_UNKNOWN_LABEL}:? [0-9]{{1,2}}\b)"
_UNKNOWN = re.compile(rf"{UNKNOWN_STAT}(?= ?(?:[,;.|•·/\n]|$)| {UNKNOWN_STAT}| (?:STR|DEX|WIL)\b)")

# German dice have a W.
_DICE = r"[1-6]?[dw][0-9]{1,3}(?: ?\+ ?1?[dw][0-9]{1,3}){0,5}(?![0-9])"
_WORD = r"[^\s,;:.()|•]{1,30}+"
_NAME = rf"{_WORD}(?: {_WORD}){{0,5}}?"
_TRAITS = r"(?P<traits>[^()\n]{0,200}+)"
_ENDS = r"(?= ?(?:[,;.|•\n]|or |and |$))"
_BRACKETED = re.compile(rf"(?P<name>{_NAME}) ?\((?P<dice>{_DICE}){_TRAITS}\)", re.IGNORECASE)
_UNBRACKETED = [
    re.compile(rf"{form}(?: \({_TRAITS}\))?{_ENDS}", re.IGNORECASE)
    for form in (
        rf"(?P<dice>{_DICE}) (?P<name>{_NAME})",
        rf"(?P<name>{_NAME}):? (?P<dice>{_DICE})(?: damage| dmg)?",
    )
]
# In other games: "2 × claw (1d3)", "ATK 1 bite +2 (1d6)", "Bite. Melee … Hit: 7 (2d4 + 2)".
_OTHER_NAME = r"(?!(?:att|atk|attacks?|or|and|x)\b)[^\W\d][\w'’-]{1,30}+"
_OTHER_ATTACK = re.compile(
    rf"(?<![\w'’-])(?P<name>{_OTHER_NAME}(?: {_OTHER_NAME}){{0,2}})"
    r"(?:(?: \([a-z/ ]{1,20}\))?(?: [-+−][0-9]{1,2})?"
    r"|\. (?:melee|ranged)[^()]{1,120}?hit: [0-9]{1,3})"
    rf" ?\((?P<dice>{_DICE}){_TRAITS}\)",
    re.IGNORECASE,
)
_NO_ATTACK = re.compile(
    r"(?i)\b(appear\w*|number|packs?|groups?|treasure|loot|coins|gold|gp|turns|rounds|days|hours"
    r"|heals?|regains?|loses?|takes?|deals?|carries|str|dex|wil|hp|hd|hit|na)\b"
)
_ATTACKS_LABEL = re.compile(r"(?i)(?:attacks?|atk|att|weapons?|angriffe?|attaques?|ataques?) ?: ?")
BETWEEN = re.compile(r"(?>(?:[\s,;.|•·/–—]|- )*)")
_JOINER = re.compile(r"(?i)(?:or|and|oder|und|ou|et|o|y|e) ")
_ASIDE = re.compile(r" ?\(([^()\n]{1,200})\)")
_CLAUSE = re.compile(r"(?>(?:\([^()\n]{0,200}\)|[^,;.|•\n])+)")
_SENTENCE = re.compile(r"[^\n]+?(?:[.!?](?= )|(?=\n)|$)")
_BLAST = re.compile(r"(?i)\bblast\b")
_PIERCING = re.compile(r"(?i)\b(?:ignor(?:es?|ing)|bypass(?:es)?) armou?r\b")


@dataclass(frozen=True, slots=True)
class Reading:
    creature: Creature
    warnings: tuple[str, ...] = ()


def kind_of(stat: re.Match[str]) -> str:
    """Which number a match of `STAT` is: "guard", "armor", "first"…"""
    label = stat["unit"] or stat["label"]
    kinds = (kind for kind, names in _LABELS.items() if re.fullmatch(names, label, re.IGNORECASE))
    return next(kinds, "armor")


def read(text: str, name: str) -> Reading | None:
    """`text` opens with its numbers, and whatever else it says becomes notes."""
    text = text[: 2 * MAX_NOTES]
    scan = _Scan(text)
    scan.run()
    if _is_of_another_family(scan):
        return _converted(text, name)
    if "guard" not in scan.numbers:
        return None
    scan.settle_saves()
    guard, armor = scan.number("guard", 0, MAX_GUARD), scan.number("armor", 0, MAX_ARMOR)
    first, second, third = (scan.number(save, 10, MAX_SAVE) for save in _SAVES)
    saves, attacks = (first, second, third), tuple(scan.attacks)
    notes = excerpt("\n".join(scan.notes), MAX_NOTES)
    creature = Creature(excerpt(name, MAX_NAME), guard, armor, saves, attacks, notes)
    return Reading(creature, tuple(scan.warnings))


def read_attacks(text: str) -> tuple[Attack, ...]:
    """A list of attacks and nothing else."""
    scan = _Scan(" ".join(text.split()), only_attacks=True)
    scan.run()
    if scan.warnings:
        raise Refusal(scan.warnings[0])
    if scan.notes:
        raise Refusal(
            f"“{excerpt(scan.notes[0])}” is not an attack. Write claws (d6+d6), brine (d8, blast)"
            " or cold hand (d8, ignores armor), and put anything else in the notes."
        )
    return tuple(scan.attacks)


def write(creature: Creature, save_names: Sequence[str] = _SAVE_NAMES) -> str:
    """Without its name or notes. It reads back as itself."""
    armor = [f"{creature.armor} Armor"] if creature.armor else []
    saves = map("{} {}".format, creature.saves, save_names)
    return ", ".join([f"{creature.guard} Guard", *armor, *saves, *map(str, creature.attacks)])


def with_usual_saves(text: str, save_names: Sequence[str]) -> str:
    """One creature's line, with STR, DEX and WIL in place of a campaign's names for them."""
    usual = {own.lower(): name for own, name in zip(save_names, _SAVE_NAMES, strict=True)}
    names = "|".join(map(re.escape, sorted(usual, key=len, reverse=True)))
    return re.sub(
        rf"(?i)(?:(?<=[0-9])|(?<=[0-9] ))(?:{names})(?!\w)|(?<!\w)(?:{names})(?=[ :=]{{0,2}}[0-9])",
        lambda found: usual.pop(found[0].lower(), found[0]),
        text,
    )


def _is_of_another_family(scan: "_Scan") -> bool:
    has_our_saves = all(save in scan.numbers for save in _SAVES) and "other" not in scan.numbers
    return bool(scan.numbers.keys() & {"other", "levels"}) and not has_our_saves


def _converted(text: str, name: str) -> Reading | None:
    """Its armor class and ability scores mean something else, so those do not carry over."""
    numbers = {kind_of(stat): _number(stat) for stat in reversed(list(STAT.finditer(text)))}
    if "guard" in numbers:
        guard, source = numbers["guard"], "its hit points"
    elif "levels" in numbers:
        guard, source = max(2, numbers["levels"] * 9 // 2), "the average of its hit dice, as d8s"
    else:
        return None
    scan = _Scan(text)
    for found in _OTHER_ATTACK.finditer(text):
        is_new = all(found["name"] != each.name for each in scan.attacks)
        if is_new and len(scan.attacks) < MAX_ATTACKS and scan.is_attack(found["name"], True):
            scan.add(found)
    notes, attacks = excerpt(text.strip(), MAX_NOTES), tuple(scan.attacks)
    creature = Creature(
        excerpt(name, MAX_NAME), min(guard, MAX_GUARD), attacks=attacks, notes=notes
    )
    warning = (
        f"From another family of games: its Guard is {source}, its attacks keep only their dice, "
        "and the rest is in its notes."
    )
    return Reading(creature, (warning, *scan.warnings))


def _number(stat: re.Match[str]) -> int:
    return int((stat["before"] or stat["after"]).replace("½", "0"))


@dataclass
class _Scan:
    """Takes a number, an attack or a note at a time, from left to right."""

    text: str
    only_attacks: bool = False
    at: int = 0
    numbers: dict[str, int] = field(default_factory=dict)
    attacks: list[Attack] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Saves and unknown numbers as they came: each one's kind, if it has one, and its text.
    labelled_numbers: list[tuple[str, str]] = field(default_factory=list)
    # Where the note that is still being read began.
    noting: int | None = None
    labelled: bool = False

    def run(self) -> None:
        while self._take(BETWEEN) and self.at < len(self.text):
            if self._stat() or self._attack():
                self.noting = None
            elif not self._unknown_stat():
                self._note()

    def settle_saves(self) -> None:
        """Three numbers that stand where the saves do are the saves, whatever they are called."""
        unknown = [text for kind, text in self.labelled_numbers if not kind]
        if not unknown or all(save in self.numbers for save in _SAVES):
            return
        kinds, quoted = [kind for kind, _ in self.labelled_numbers], excerpt(", ".join(unknown), 80)
        if len(kinds) != 3 or any(kind not in ("", _SAVES[n]) for n, kind in enumerate(kinds)):
            self.warnings.append(f"“{quoted}” was not read. A save that is not given is 10.")
            return
        for save, (_, text) in zip(_SAVES, self.labelled_numbers, strict=True):
            self.numbers.setdefault(save, int(re.sub("[^0-9]", "", text) or 0))
        self.notes = [note for note in self.notes if note not in unknown]
        self.warnings.append(f"“{quoted}” was read as its saves, in that order.")

    def number(self, kind: str, usual: int, most: int) -> int:
        if (number := self.numbers.get(kind, usual)) > most:
            self.warnings.append(f"{number} is too high, and was read as {most}.")
        return min(number, most)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def _stat(self) -> bool:
        stat = None if self.only_attacks else STAT.match(self.text, self.at)
        if not stat or (kind_of(stat) in self.numbers and kind_of(stat) != "other"):
            return False
        self.numbers[kind_of(stat)], self.at = _number(stat), stat.end()
        if kind_of(stat) in _SAVES:
            self.labelled_numbers.append((kind_of(stat), stat[0]))
        if aside := self._take(_ASIDE):
            self.notes.append(f"{stat[0]}: {aside[1]}")
        return True

    def _unknown_stat(self) -> bool:
        is_among_numbers = self.noting is None and not (self.only_attacks or self.attacks)
        if found := self._take(_UNKNOWN) if is_among_numbers else None:
            self.labelled_numbers.append(("", found[0]))
            self.notes.append(found[0])
        return bool(found)

    def _attack(self) -> bool:
        start = self.at
        self._take(_JOINER)
        self.labelled |= bool(self._take(_ATTACKS_LABEL))
        in_the_line = self.labelled or "\n" not in self.text[: self.at]
        forms = [_BRACKETED, *_UNBRACKETED] if in_the_line else [_BRACKETED]
        found = next(filter(None, map(self._take, forms)), None)
        if found and self.is_attack(found["name"], in_the_line) and self.add(found):
            return True
        self.at = start
        return False

    def is_attack(self, name: str, in_the_line: bool) -> bool:
        is_short = len(name) <= MAX_ATTACK_NAME and (in_the_line or name.count(" ") < 3)
        return is_short and not _NO_ATTACK.search(name)

    def add(self, found: re.Match[str]) -> bool:
        name, traits = found["name"], found["traits"] or ""
        try:
            dice = self._dice(name, found["dice"].lower().replace("w", "d"))
        except Refusal as refusal:
            self.warnings.append(str(refusal))
            return False
        self.attacks.append(
            Attack(name, dice, bool(_BLAST.search(traits)), bool(_PIERCING.search(traits)))
        )
        rest = re.sub(r"(?i)^ ?(damage|dmg)\b", "", _BLAST.sub("", _PIERCING.sub("", traits)))
        if re.match(r" ?[-+−] ?[0-9]", rest):
            self.warnings.append(f"Attacks add nothing to their dice, so {name} rolls them alone.")
        if rest := rest.strip(" ,;"):
            self.notes.append(f"{name}: {rest}")
        return True

    def _dice(self, name: str, written: str) -> tuple[int, ...]:
        if len(self.attacks) == MAX_ATTACKS:
            raise Refusal(f"A creature has {MAX_ATTACKS} attacks at most.")
        if several := re.fullmatch(r"(?i)([2-6])(d[0-9]+)", written):
            written = "+".join([several[2]] * int(several[1]))
            self.warnings.append(
                f"Attacks keep their highest die: for {name}, {several[0]} is written {written}."
            )
        return read_damage(written)

    def _note(self) -> None:
        """A few words may stand among the numbers. More are prose, up to the sentence's end."""
        start, clause = self.at, self._take(_CLAUSE)
        is_prose = not clause or ":" in clause[0] or clause[0].count(" ") > 3
        if is_prose or self.text[self.at : self.at + 1] == "." or "\n" in self.text[:start]:
            self.at = start
            self._take(_SENTENCE)
        if self.noting is None:
            self.noting = start
        else:
            self.notes.pop()
        self.notes.append(self.text[self.noting : self.at].strip())
        self.labelled = False
