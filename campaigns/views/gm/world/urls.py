from campaigns.access import CampaignView
from campaigns.views import world
from campaigns.views.gm.world import (
    keys,
    notebook,
    overview,
    pages,
    pictures,
    playing,
    sites,
    walking,
)

ROUTES: list[tuple[str, CampaignView, str]] = [
    ("world/", overview.show, "world"),
    *sites.ROUTES,
    *keys.ROUTES,
    *walking.ROUTES,
    *pages.ROUTES,
    *notebook.ROUTES,
    *playing.ROUTES,
    *pictures.ROUTES,
    *world.ROUTES,
]
