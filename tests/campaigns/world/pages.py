"""Pages and a picture, in the world."""

from campaigns.actions.world import pages, pictures
from rules.importers.pictures import prepare
from tests.pictures import image


def furnish(table):
    """Isolde has written a page for the party. Returns the ids that routes take."""
    pictures.keep(table.campaign, [seal := prepare(image(size=(8, 6 + table.pk % 100)))])
    text = f"![[{seal.name}]] owes [[Bram]] 2d6 gp. [[Nobody]]"
    isolde = table.character("Isolde").pk
    page = table.act(pages.add_as_player, isolde, shared=True, name="Debts", text=text)
    return {"page_id": page.pk, "picture": seal.name}
