"""What every file holds, since version 1 did. Whatever came later may be left out."""

REQUIRED = {
    "campaign": "name archived house_rules save_names action_names round_seconds "
    "turn_minutes watch_hours tracks_gear sheets_locked odds_hidden "
    "expedition crew",
    "expedition_rules": "name draft ones_never_match extras_past_needed extras_roll_again "
    "grind_amount treasure_compounds miss_hits_next",
    "crew_rules": "name minor noticeable major catastrophic actions_each "
    "remainder_clears_early roll_without_tier roll_before_settling "
    "burn_per_entropy strain_above collapse_at",
    "tables": "id name dice",
    "table_rows": "table low high text appearing sign",
    "grind_orders": "id name conditions",
    "environments": "id name events encounters grind_order",
    "characters": "id name status guard guard_dice save1 save1_max save2 save2_max save3 "
    "save3_max slots coins conditions ratings plan notes gm_notes archived",
    "items": "id name kind size character container offset wear uses max_uses capacity"
    " value worth hits is_armor is_sack is_ration burn_minutes worn in_hand "
    "heavy notes archived",
    "expeditions": "id name environment in_peril turn seconds step pool archived",
    "spoors": "id environment rows extras turn archived",
    "timers": "id name seconds left private archived",
    "friction_rolls": "id pool faces operation text revealed archived",
    "crews": "id name tier friction entropy remainder burned phase cycle score "
    "operation roll archived",
    "clocks": "id crew name segments filled private reward major rewarded archived",
    "boons": "id crew character text archived",
    "entries": "id at author by_gm kind label standing expedition turn",
    "events": "entry kind text detail tone public cover revealed routine character item",
    "pool_rolls": "entry expedition environment turn faces pool_after spoor_waiting house_rules",
    "ledger": "entry crew cycle cause friction entropy tier",
    "downtime_actions": "entry crew cycle character pool faces",
}
