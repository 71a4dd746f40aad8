"""Setting up a fight, and striking blows in it with typed dice."""

from campaigns.models import Band, Foe

RINGERS = "3 Guard, STR 9, DEX 10, WIL 7, clapper (d6)"


def bring(table, name="Ringer", number=4, line=RINGERS, revealed="on"):
    table.do("bring", name=name, number=number, line=line, revealed=revealed)
    return Band.objects.latest("id")


def foe(name):
    return Foe.objects.get(name=name, archived=False)


def weapon(table, owner, name):
    return f"c{table.character(owner).pk}:{table.item(owner, name).pk if name else 0}"


def blow(table, target, owner="Tam", item="Spear", **more):
    """The fields of an attack on a creature."""
    return {"weapon": weapon(table, owner, item), "target": f"f{foe(target).pk}"} | more


def bite(table, name, attack="clapper (d6)", **more):
    """The fields of the newest group's attack on a character."""
    band = Band.objects.filter(archived=False).latest("id")
    return {"weapon": f"b{band.pk}:{attack}", "target": f"c{table.character(name).pk}"} | more
