from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from campaigns import journal
from campaigns.bulk import purging, worker_process
from campaigns.journal import Game
from campaigns.models import Campaign, played_tables
from rules.engine.errors import Refusal
from rules.engine.events import Kind, say
from rules.engine.words import listed


@transaction.atomic
def create(owner: User, **values: Any) -> Campaign:
    campaign = Campaign.objects.create(owner=owner, **played_tables.owners_own(owner), **values)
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
    if "ruleset" in changes and "pool" in campaign.house_rules:
        house_rules = {"pool": None, **(house_rules or {})}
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
        rules = campaign.ruleset if "ruleset" in changes else None
        wording = "The campaign now plays by {rules}." if rules else "Settings changed: {what}."
        what: dict[str, Any] = {"what": listed(changed), "rules": str(rules or "")}
        game.log(say(Kind.CAMPAIGN, "settings", wording, public=False, routine=True, **what))


def keep_rules(campaign: Campaign, author: journal.Author, rules: dict[str, Any]) -> None:
    """Its shared ruleset is about to change, so these become its own house rules."""
    if rules.keys() <= campaign.house_rules.keys():
        return
    if campaign.archived or campaign.hidden_at:
        # Its journal is closed.
        campaign.house_rules = rules | campaign.house_rules
        campaign.save(update_fields=["house_rules"])
        return
    with journal.write(campaign, author) as game:
        game.campaign.house_rules = rules | game.campaign.house_rules
        game.label("keeping the rules as they were")
        wording = "The shared ruleset was edited. This campaign keeps the rules that it had."
        game.log(say(Kind.CAMPAIGN, "rules.kept", wording, public=False, routine=True))


def set_archived(campaign: Campaign, archived: bool) -> None:
    with journal.locked(campaign, archived=archived):
        campaign.archived = archived


def delete(campaign: Campaign) -> None:
    """It is gone for everyone at once, and its owner can restore it for a time."""
    now = timezone.now()
    with journal.locked(campaign, revoking=True, hidden_at=now, deleted_at=now):
        pass


def restore(campaign: Campaign) -> None:
    kept = Campaign.hidden.restorable().filter(pk=campaign.pk)
    if not kept.update(
        hidden_at=None, deleted_at=None, changed_at=timezone.now(), **journal.all_changed()
    ):
        raise Refusal(f"{campaign} can no longer be restored.")


def delete_for_good(campaign: Campaign) -> None:
    """Its rows go a batch at a time, so from the first it cannot be restored."""
    if Campaign.hidden.filter(pk=campaign.pk).update(deleted_at=None, hidden_at=timezone.now()):
        worker_process.run(campaign.is_long, purging.purge, pk=campaign.pk)
