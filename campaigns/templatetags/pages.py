"""Tags for putting pages together."""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def to(context: template.Context, name: str, *args: Any) -> str:
    """A URL within this campaign, on the visitor's own side: the GM's or the players'."""
    return _reverse(context["side"], name, *args)


@lru_cache(maxsize=16_384)
def _reverse(side: tuple[str, int], name: str, *args: Any) -> str:
    namespace, campaign_id = side
    return reverse(f"{namespace}:{name}", args=[campaign_id, *args])


@register.simple_tag
@lru_cache(maxsize=3000)
def memo(template_name: str, **values: Hashable) -> SafeString:
    """Like `include … only`, for frozen values: what has not changed is not drawn again."""
    # Indentation would be half of what is kept.
    return SafeString(re.sub(r"\n\s+(?=<)", "\n", render_to_string(template_name, values)))
