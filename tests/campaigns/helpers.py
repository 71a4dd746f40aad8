from django.apps import apps

from campaigns import journal
from campaigns.actions import campaigns
from campaigns.models import Campaign, State
from campaigns.transfer import storing
from rules.models import Operation, Ruleset, Upkeep


def state(table):
    """All the game state that is in play, for comparing before and after."""
    models = [
        each for each in apps.get_app_config("campaigns").get_models() if issubclass(each, State)
    ]
    rows = {
        model.__name__: list(model.objects.filter(campaign=table.pk, archived=False).values())
        for model in models
    }
    campaign = Campaign.objects.filter(pk=table.pk).values().get()
    for counter in (
        "revision",
        "gm_revision",
        "access_revision",
        "changed_at",
        *journal.all_changed(),
    ):
        del campaign[counter]
    return rows | {"Campaign": campaign}


def latest_play(campaign):
    plays = campaign.entries.filter(expedition=campaign.expedition_id or 0, kind="play")
    return plays.filter(standing=True).order_by("id").last()


def change(table, index=0, **rolls):
    """Override the rolls of one event of the latest turn."""
    event = [each for each in latest_play(table.campaign).events.all() if each.key][index]
    form = table.get("change", event).context["form"]
    shown = {field.name: field.value() for field in form if field.value() is not None}
    table.do("change", event, **shown | rolls)


def grind(table, name):
    """From a pool of two: a turn whose Grind falls on that character."""
    table.turn("2 2 3")
    change(table, victim=table.character(name).pk)


def set_number(table, name, field, value):
    table.do("set-number", table.character(name), field=field, value=value)


def submitted(form, **changes):
    """What a browser sends for an edit form, as it was shown and then with some changes."""
    data = {}
    for field in form:
        shown = "" if field.value() is None else field.value()
        data[field.html_initial_name] = shown
        if (value := changes.get(field.name, shown)) is not False:
            data[field.html_name] = value
    return data


def edit_settings(table, **changes):
    table.do("save-settings", **submitted(table.get("settings").context["form"], **changes))


def set_house_rules(table, **changes):
    form = table.get("settings").context["house_rules"]
    if changes.keys() <= form.fields.keys():
        table.do("house-rules", **submitted(form, **changes))
    else:
        # As an earlier release stored the pool's.
        table.act(campaigns.configure, house_rules=changes)


def switch_to(table, procedure):
    edit_settings(table, ruleset=Ruleset.objects.get(draft=procedure).pk)


def fear_the_dark(table):
    switch_to(table, "fear_the_dark")


def operation(name="Stealth"):
    return Operation.objects.get(name=name).pk


def start_score(table, name="The Ceres Manifest", kind="Stealth"):
    table.do("start-score", name=name, operation=operation(kind))


def run_score(table, magnitude="major", **more):
    start_score(table)
    table.do("end-score", magnitude=magnitude, **{"reduction": 0} | more)


def action(table, name="Okonkwo", rating="Rig", **more):
    """The fields of a downtime roll."""
    return {
        "character_id": table.character(name).pk,
        "action": table.campaign.action_names.index(rating),
        "upkeep": Upkeep.objects.first().pk,
        "bonus": 0,
    } | more


def tracks(table):
    crew = table.crew
    return crew.friction, crew.entropy


def import_campaign(file, owner):
    """In this process, however long it is."""
    return storing.receive(file, owner).campaign
