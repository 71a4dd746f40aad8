from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from campaigns import journal
from campaigns.bulk import purging, worker_process
from campaigns.journal import Game
from campaigns.models import Campaign, Seat
from rules.engine.events import Kind, say
from rules.engine.words import listed


@transaction.atomic
def create(owner: User, **values: Any) -> Campaign:
    campaign = Campaign.objects.create(owner=owner, **values)
    campaign.gms.add(owner)
    return campaign


def configure(game: Game, house_rules: dict[str, Any] | None = None, **changes: Any) -> None:
    """Change some settings and house rules. No state is lost, whatever is switched off."""
    campaign = game.campaign
    changes = {
        field: value for field, value in changes.items() if getattr(campaign, field) != value
    }
    for field, value in changes.items():
        setattr(campaign, field, value)
    labels = {field.name: str(field.verbose_name) for field in Campaign._meta.fields}
    changed = [labels[field] for field in changes]
    if house_rules:
        # A rule that is set back to its default follows the ruleset again.
        defaults = {**vars(campaign.ruleset or campaign), **vars(campaign.crew_ruleset or campaign)}
        chosen = campaign.house_rules | house_rules
        campaign.house_rules = {
            rule: value for rule, value in chosen.items() if value != defaults.get(rule)
        }
        changed.append("house rules")
    if changed:
        game.label("the change of settings")
        wording, what = "The settings are changed.", listed(changed)
        game.log(say(Kind.CAMPAIGN, "settings", wording, public=False, detail=what, routine=True))


def set_archived(campaign: Campaign, archived: bool) -> None:
    with journal.locked(campaign, archived=archived):
        campaign.archived = archived


def delete(campaign: Campaign) -> None:
    """It is gone for everyone at once. Its rows follow, a batch at a time."""
    with journal.locked(campaign, hidden_at=timezone.now()):
        Seat._base_manager.filter(campaign=campaign).delete()
    worker_process.run(campaign.is_long, purging.purge, pk=campaign.pk)
