"""The words of tables in English, German, French, Spanish and Italian books, as patterns."""

import re

# "1 to 3", "de 1 à 3", "4 oder weniger", "10 o más", "bis 4", "ab 10".
FROM = "from|von|de|del|da|dal"
# With a capital, the "a" of "4 A 10-foot pole" is English.
TO = "to|through|thru|bis|à|al|au|(?-i:a)|hasta"
OR = "or|and|oder|und|ou|et|o|ó|u|y|e"
LESS = (
    r"less|lower|fewer|under|below|weniger|niedriger|darunter|moins|menos|meno|inferiore?|-(?!\w)"
)
MORE = (
    r"more|higher|greater|over|above|up|mehr|höher|darüber|plus|m[aá]s|pi[uù]|superiore?|oltre|\+"
)
UP_TO = "up to|bis zu|bis|jusqu['’]à|hasta|fino a"
UP_FROM = "ab|à partir de|a partir de"

# Headers.
ROLL = "w[uü]rf(?:el)?(?:wurf|ergebnis)?|jet(?: de dés?)?|dés?|lancer|tirada|dados?|tiro|dad[oi]"
LOW = "von|desde|da"
HIGH = "bis|hasta"
APPEARING = "anzahl|anz|menge|nombre|nb|quantité|cantidad|n[uú]mero|quantità|q ?t[aàé]|cant"
SIGN = "spur(?:en)?|traces?|rastros?|tracc(?:ia|e)"
RESULT = "ergebnis|résultats?|resultados?|risultat[oi]"

# A title's "Roll", before its dice.
TELL_TO_ROLL = "wirf|würfle|würfelt|lance[rz]?|jet|tirar?|lanzar?|lancia"

_GERMAN = re.compile(r"(?<!\w)(\d{0,3})[wW](?=(?:[23468]|10|12|20|30|66|100)(?![^\WxX])|%)")


def with_d(text: str, *, counted_only: bool = False) -> str:
    """German dice in the usual form: 2W4 is 2d4. With no count, "W4" could as well be a room."""
    return _GERMAN.sub(lambda die: f"{die[1]}d" if die[1] or not counted_only else die[0], text)
