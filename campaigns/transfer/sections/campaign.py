"""The campaign itself, and its settings."""

from campaigns import models
from campaigns.models.campaign import MAX_TERM
from campaigns.transfer.sections.base import Section
from campaigns.transfer.sections.checks import EXPEDITION_RULES, OWN_RULES
from campaigns.transfer.sections.crew import CREW_RULES
from campaigns.transfer.values import list_of, record, text

_house_rules = EXPEDITION_RULES.checks("name", "draft") | CREW_RULES.checks("name") | OWN_RULES

CAMPAIGN = Section(
    "campaign",
    models.Campaign,
    # Its rulesets have sections of their own. The rest belongs to the server.
    left_out="id ruleset crew_ruleset owner gms invite_token display_token "
    "revision gm_revision access_revision changed_at party_changed_at world_changed_at "
    "hidden_at deleted_at",
    shapes={
        "house_rules": record(_house_rules, required=False),
        "save_names": list_of(text(MAX_TERM, blank=False), 3, 3),
        "action_names": list_of(text(MAX_TERM, blank=False), 12, 12),
    },
)
