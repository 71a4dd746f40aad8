"""An admin's edit of a ruleset changes no campaign unasked."""

import pytest
from django.forms import model_to_dict
from django.urls import reverse

from campaigns.actions import campaigns
from campaigns.models import Campaign
from rules.engine.house_rules import pool_rules


def edit(cast, ruleset, **changes):
    values = model_to_dict(ruleset) | changes
    address = reverse(f"admin:rules_{ruleset._meta.model_name}_change", args=[ruleset.pk])
    response = cast.client.post(address, {k: v for k, v in values.items() if v is not False})
    assert response.status_code == 302
    ruleset.refresh_from_db()


def test_campaigns_keep_their_rules_and_a_new_one_gets_the_edit(cast):
    shared, was = cast.stair.campaign.ruleset, cast.stair.campaign.rules
    edit(cast, shared, grind_amount=5, ones_never_match=True, hirelings_count=False)
    assert cast.stair.campaign.rules == was
    new = campaigns.create(cast.user, name="New", ruleset=shared).rules
    assert (new.grind_amount, new.ones_never_match, new.hirelings_count) == (5, True, False)


def test_a_crew_keeps_its_rules_too(cast):
    shared, was = cast.haul.campaign.crew_ruleset, cast.haul.campaign.crew_rules
    edit(cast, shared, major=7, collapse_at=2)
    assert (cast.haul.campaign.crew_rules, shared.collapse_at) == (was, 2)


def test_when_asked_it_changes_all_but_a_campaigns_own_rules(cast):
    cast.stair.act(campaigns.configure, {"armor_cap": 1})
    edit(cast, cast.stair.campaign.ruleset, grind_amount=5, armor_cap=9, reaches_campaigns="on")
    rules = cast.stair.campaign.rules
    assert (rules.grind_amount, rules.armor_cap) == (5, 1)


@pytest.mark.parametrize("put_away", [lambda c: campaigns.set_archived(c, True), campaigns.delete])
def test_a_campaign_that_is_put_away_comes_back_with_its_rules(cast, put_away):
    campaign = cast.stair.campaign
    put_away(campaign)
    edit(cast, campaign.ruleset, grind_amount=5)
    Campaign.hidden.update(hidden_at=None)
    assert cast.stair.campaign.rules.grind_amount == 2


def test_the_procedure_of_a_ruleset_in_use_stays(cast):
    edit(cast, shared := cast.stair.campaign.ruleset, draft="classic")
    assert shared.draft == "jewelsea"


def test_the_gm_plays_on_and_their_undo_is_still_their_own(cast):
    table = cast.stair
    table.turn("1 2 3")
    token = table.form_token()
    edit(cast, table.campaign.ruleset, grind_amount=5)
    table.do("turn", **token, step="turn", faces="1 2 3 4")
    table.undo()
    table.undo()
    assert (table.expedition.turn, table.campaign.rules.grind_amount) == (0, 2)


def test_a_gm_takes_the_edit_up_on_the_rules_tab(cast):
    table, shared = cast.stair, cast.stair.campaign.ruleset
    edit(cast, shared, grind_amount=5)
    table.post("play-by", **{"from": f"shared{shared.pk}"})
    assert pool_rules(table.campaign.rules).grind_takes == "5"
