"""Tags for putting pages together."""

import re
import zlib
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

register = template.Library()

_STAND_IN = "9" * 12


@register.simple_tag(takes_context=True)
def to(context: template.Context, name: str, *args: Any) -> str:
    """A URL within this campaign, on the visitor's own side: the GM's or the players'."""
    namespace, campaign_id = context["side"]
    return _shape(f"{namespace}:{name}", 1 + len(args)).format(campaign_id, *args)


@cache
def _shape(route: str, parts: int) -> str:
    """The route with `{}` for each id or slug. `reverse` is too slow for a page's hundreds."""
    return reverse(route, args=[_STAND_IN] * parts).replace(_STAND_IN, "{}")


@register.simple_tag
def memo(template_name: str, **values: Hashable) -> SafeString:
    """Like `include … only`, for frozen values: what has not changed is not drawn again."""
    return SafeString(zlib.decompress(_drawn(template_name, **values)).decode())


@lru_cache(maxsize=3000)
def _drawn(template_name: str, **values: Hashable) -> bytes:
    """Compressed, it takes a tenth of the memory."""
    html = re.sub(r"\n\s+(?=<)", "\n", render_to_string(template_name, values))
    return zlib.compress(html.encode(), 1)
