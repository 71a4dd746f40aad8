from campaigns.access import CampaignView
from campaigns.views.sheet import characters, gear, items, rolls

ROUTES: list[tuple[str, CampaignView, str]] = [
    ("characters/<int:character_id>/vitals/", characters.vitals, "vitals"),
    ("characters/<int:character_id>/set/", characters.set_number, "set-number"),
    ("characters/<int:character_id>/adjust/", characters.adjust, "adjust"),
    ("characters/<int:character_id>/damage/", characters.take_damage, "damage"),
    ("characters/<int:character_id>/conditions/", characters.add_conditions, "add-conditions"),
    ("characters/<int:character_id>/recover/", characters.clear_condition, "clear-condition"),
    ("characters/<int:character_id>/edit/", characters.edit, "edit-character"),
    ("characters/<int:character_id>/notes/", characters.save_notes, "notes"),
    ("characters/<int:character_id>/gear/", gear.pick, "gear"),
    ("characters/<int:character_id>/gear/kit/", gear.add_kit, "kit"),
    ("characters/<int:character_id>/gear/new/", gear.make, "new-item"),
    ("characters/<int:character_id>/gear/list/", gear.add_list, "gear-list"),
    ("characters/<int:character_id>/save/", rolls.save, "save"),
    ("characters/<int:character_id>/save/called/", rolls.answer, "answer"),
    ("dice/", rolls.dice, "dice"),
    ("items/<int:item_id>/", items.show, "item"),
    ("items/<int:item_id>/edit/", items.edit, "edit-item"),
    ("items/<int:item_id>/move/", items.move, "move"),
    ("items/<int:item_id>/hand-over/", items.hand_over, "hand-over"),
    ("items/<int:item_id>/stash/", items.stash, "stash"),
    ("items/<int:item_id>/drop/", items.drop, "drop"),
    ("items/<int:item_id>/spend/", items.spend, "spend"),
    ("items/<int:item_id>/light/", items.light, "light"),
    ("items/<int:item_id>/mark/", items.mark, "mark"),
]
