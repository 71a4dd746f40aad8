"""Tags for putting pages together."""

import re
import zlib
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

register = template.Library()

_ANY_ID = "9" * 12
# A campaign in play uses some forty, of about 1 KB each.
_DRAWINGS_KEPT = 4000
_DRAWINGS_AT_HAND = 100


@register.simple_tag(takes_context=True)
def to(context: template.Context, name: str, *args: Any) -> str:
    """A URL within this campaign, on the visitor's own side: the GM's or the players'."""
    namespace, campaign_id = context["side"]
    return _shape(f"{namespace}:{name}", 1 + len(args)).format(campaign_id, *args)


@cache
def _shape(route: str, parts: int) -> str:
    """The route with `{}` for each id or slug. `reverse` is too slow for a page's hundreds."""
    return reverse(route, args=[_ANY_ID] * parts).replace(_ANY_ID, "{}")


@register.simple_tag
def memo(template_name: str, **values: Hashable) -> SafeString:
    """Like `include … only`, for frozen values: what has not changed is not drawn again."""
    if settings.DEBUG:
        # The template may have been edited.
        return render_to_string(template_name, values)
    drawing = _drawing(template_name, *values, *map(_stand_in, values.values()))
    if drawing.packed is None:
        html = re.sub(r"\n\s++(<?)", _unindented, render_to_string(template_name, values))
        drawing.packed = zlib.compress(html.encode(), 1)
    return _unpacked(drawing.packed)


def _unindented(space: re.Match[str]) -> str:
    """Only before a tag: other space may be part of what a user wrote."""
    return "\n<" if space[1] else space[0]


@lru_cache(maxsize=_DRAWINGS_AT_HAND)
def _unpacked(packed: bytes) -> SafeString:
    return SafeString(zlib.decompress(packed).decode())


@dataclass(slots=True)
class _Drawing:
    # Compressed, it takes a tenth of the memory.
    packed: bytes | None = None


@lru_cache(maxsize=_DRAWINGS_KEPT)
def _drawing(*key: Hashable) -> _Drawing:
    return _Drawing()


def _stand_in(value: Hashable) -> Hashable:
    """As a key, a card or a result would keep all of its rows in memory."""
    if type(value) is tuple:
        return tuple(map(_stand_in, value))
    return getattr(value, "fingerprint", value)
