"""Everything that a player may see, as plain frozen values.

Players' templates get these and never a model instance, so a new field is hidden until it is listed
here. The GM's pages start from the same values, and add the secrets.
"""

from campaigns.presenters.player.expedition import timer_view, timer_views
from campaigns.presenters.player.feed import Line, item_history, lines, passage, public_events
from campaigns.presenters.player.tabletop import Tabletop, tabletop, tabletop_of

__all__ = [
    "Line",
    "Tabletop",
    "item_history",
    "lines",
    "passage",
    "public_events",
    "tabletop",
    "tabletop_of",
    "timer_view",
    "timer_views",
]
