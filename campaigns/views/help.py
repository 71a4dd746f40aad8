"""The keys, and what the game's words mean. The page's script picks out those that it holds."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from django.http import HttpResponse

from campaigns.access import CampaignRequest
from campaigns.views.respond import page


@cache
def _words() -> Any:
    return tomllib.loads((files("rules") / "data" / "glossary.toml").read_text("utf-8"))["words"]


def show(request: CampaignRequest) -> HttpResponse:
    return page(request, "shared/help.html", words=_words())
