"""Hiring, going to town, and what random play may try of both."""

from campaigns.actions.expedition import days, turns
from campaigns.actions.party import characters, lights, money, packs, succession
from campaigns.actions.town import shopping, stays
from campaigns.models import Character, Item, Timer
from campaigns.models.restocking import refills
from rules.models import Environment, Gear


def hire(table, name="Pell", role="hireling", **more):
    table.do("hire", name=name, role=role, **{"slots": 6, "wage": 2, "guard": 3} | more)
    return table.character(name)


def give(table, coins=0, purse=0):
    """To each hero, and to the purse."""
    for hero in Character.objects.filter(campaign=table.pk, role="hero") if coins else ():
        table.act(money.gain, hero.pk, coins)
    if purse:
        table.act(money.gain, None, purse)


def coins(table):
    rows = Character.objects.filter(campaign=table.pk, archived=False)
    return dict(rows.values_list("name", "coins")) | {"purse": table.campaign.purse}


def go_to(table, place):
    table.do("travel", environment=Environment.objects.get(owner=None, name=place).pk)


def as_offered(table, route, **changes):
    """Confirm a dialog as it opens, but for some changes."""
    form = table.get(route).context["form"]
    shown = {field.html_name: field.value() for field in form}
    table.do(
        route,
        **{
            name: value
            for name, value in (shown | changes).items()
            if value is not None and value is not False
        },
    )


def moves(game, random):
    pick = random.choice
    who, item, timer = (pick(game.all(each) or [each(pk=0)]) for each in (Character, Item, Timer))
    in_town = not game.campaign.expedition_id
    return [
        (0.5, lambda game: characters.create(game, name=f"Mule {random.random()}", role="beast")),
        (0.5, succession.roll),
        (0.3, succession.die, who.pk),
        (1, packs.adjust, {item.pk: pick([who.pk, "stash", "hauled", "ground"])}),
        (1, turns.camp, []),
        (1, packs.return_to, item.pk),
        (game.campaign.is_afield, turns.go_on_with_camp),
        (2 * in_town, shopping.sell, item.pk),
        (0.5, days.set_time, random.randrange(10**6)),
        *((bool(timer.pk), each, timer.pk) for each in (lights.put_out, lights.relight)),
        (1, money.gain, pick([who.pk, None]), 20),
        (3 * in_town, shopping.buy, who.pk, pick(Gear.objects.all())),
        (2 * in_town, shopping.restock, [each.item.pk for each in refills(game.campaign)], True),
        (2 * in_town, stays.sell_and_split, [item.pk], [who.pk]),
        (2 * in_town, stays.spend_days, random.randint(1, 8), 1, [], True),
    ]
