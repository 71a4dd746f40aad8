"""Reading a site from its key, and writing one out.

keys        a key in Markdown or plain text, by way of:
  headings    which lines open a place
  parts       a place's labelled lines
  exits       its exits, from a list or from prose
watabou     One Page Dungeon's JSON
export      a site as Markdown that `keys` reads back
playable    the stat lines and tables in any text
"""

from rules.importers import json_file, source
from rules.importers.world import keys, watabou
from rules.importers.world.draft import SiteDraft, checked

__all__ = ["SiteDraft", "read_site"]


def read_site(text: str, name: str = "") -> SiteDraft:
    """`name` is for a site that has none."""
    # Text copied from a web page or a PDF has no-break spaces where any space is meant.
    text = source.prepare(text).replace("\N{NO-BREAK SPACE}", " ")
    site = watabou.read(text) if json_file.is_json(text) else keys.read(text)
    site.name = site.name or source.one_line(name) or "A new site"
    return checked(site)
