"""A stored site as its key, to be written out."""

from campaigns.models import Exit, Place, Site
from rules.importers.world.draft import ExitDraft, PlaceDraft, SiteDraft

_WORDS = ("creatures", "traps", "loot", "safe", "shape")


def draft_of(site: Site) -> SiteDraft:
    rows = Place.objects.filter(site=site, archived=False).select_related("environment")
    keys = {row.pk: row.key for row in rows}
    ways = Exit.objects.filter(campaign=site.campaign_id, archived=False)
    ours = [
        way for way in ways if way.origin_id in keys or (way.target_id in keys and not way.one_way)
    ]
    environment = site.environment.name if site.environment else ""
    exits = [_exit(way, keys) for way in ours]
    return SiteDraft(site.name, site.notes, site.step, environment, list(map(_place, rows)), exits)


def _place(row: Place) -> PlaceDraft:
    environment = row.environment.name if row.environment else ""
    same = {name: getattr(row, name) for name in _WORDS}
    words = row.key, row.name, row.players_words, row.gm_words
    return PlaceDraft(*words, **same, environment=environment, point=(row.x, row.y))


def _exit(way: Exit, keys: dict[int, str]) -> ExitDraft:
    here = way.origin_id if way.origin_id in keys else way.target_id or 0
    there = way.other_end(here)
    label, back = (
        (way.label, way.back_label) if here == way.origin_id else (way.back_label, way.label)
    )
    step = way.step or (way.origin.site.step if way.steps > 1 or here != way.origin_id else "")
    traits = way.steps, step, way.one_way, way.shut, way.secret, way.path
    draft = ExitDraft(keys[here], keys.get(there or 0), label, back, *traits)
    if there and there not in keys:
        far = Place.objects.select_related("site").get(pk=there)
        draft.beyond = far.key, far.site.name
    return draft
