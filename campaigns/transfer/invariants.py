"""What must hold between the fields and rows of a file, as play would have kept it."""

from collections import Counter
from collections.abc import Callable, Container
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model

from campaigns import models
from campaigns.journal.game import LIMITS
from campaigns.transfer.reading import Contents, fault
from campaigns.transfer.sections import LISTS
from rules.engine.errors import Refusal
from rules.engine.party import Party, inventory
from rules.engine.world.writing import MAX_ALL_TEXT
from rules.importers.pictures import MAX_ALL_BYTES
from rules.importers.tables.draft import MAX_ROWS
from rules.models import Environment, GrindOrder, Row, Table

AnyRow = TypeVar("AnyRow", bound=Model)
StateRow = TypeVar("StateRow", bound=models.State)

MAX_LIBRARY = 1000
TRACKS = ("tier", "friction", "entropy")


def check(contents: Contents) -> None:
    _check_campaign(contents)
    _check_limits(contents)
    for section in LISTS:
        if section.check:
            _each(contents, section.model, section.check)
    _check_party(contents)
    _check_crews(contents)
    _check_world(contents)
    _check_sizes(contents)
    _check_once(contents, models.Member, "character")
    _check_once(contents, models.Holding, "counter", "character")


def _each(contents: Contents, model: type[AnyRow], check: Callable[[AnyRow], object]) -> None:
    for number, row in enumerate(contents.all(model), 1):
        try:
            check(row)
        except (Refusal, ValidationError) as error:
            reason = error.messages[0] if isinstance(error, ValidationError) else error
            raise fault(model, reason, number, getattr(row, "name", None)) from None


def _check_once(contents: Contents, model: type[Model], *references: str) -> None:
    seen = set()
    for number, row in enumerate(contents.all(model), 1):
        if (ids := tuple(getattr(row, f"{name}_id") for name in references)) in seen:
            raise fault(model, f"an earlier row has the same {' and '.join(references)}.", number)
        seen.add(ids)


def _live(contents: Contents, model: type[StateRow]) -> dict[int | None, StateRow]:
    return {row.pk: row for row in contents.all(model) if not row.archived}


def _check_campaign(contents: Contents) -> None:
    campaign = contents.campaign
    if not (contents.expedition_rules or contents.crew_rules):
        raise fault(models.Campaign, "it needs “expedition_rules”, “crew_rules” or both.")
    if campaign.expedition_id not in (None, *_live(contents, models.Expedition)):
        raise fault(models.Campaign, "the expedition under way is archived.")
    if campaign.crew_id not in (None, *_live(contents, models.Crew)):
        raise fault(models.Campaign, "the crew in play is archived.")


def _check_limits(contents: Contents) -> None:
    for model, limit in LIMITS.items():
        if (found := len(_live(contents, model))) > limit:
            raise fault(model, f"{found:,} are not archived, and a campaign can have {limit:,}.")
    for owned in (Table, GrindOrder, Environment):
        if (found := len(contents.lists[owned])) > MAX_LIBRARY:
            raise fault(owned, f"there are {found:,}, and a file can bring {MAX_LIBRARY:,}.")
    rows = Counter(row.table_id for row in contents.all(Row))

    def check_rows(table: Table) -> None:
        if rows[table.pk] > MAX_ROWS:
            raise Refusal(f"it has {rows[table.pk]:,} rows, and {MAX_ROWS:,} is the most.")

    _each(contents, Table, check_rows)


def _check_party(contents: Contents) -> None:
    party = Party(
        {row.pk: row.as_value() for row in _live(contents, models.Character).values()},
        {row.pk: row.as_value() for row in _live(contents, models.Item).values()},
    )
    try:
        inventory.validate(party)
    except Refusal as refusal:
        raise fault(models.Item, refusal) from None


def _check_crews(contents: Contents) -> None:
    standing = {entry.pk for entry in contents.all(models.Entry) if entry.standing}
    rolls, sums = _live(contents, models.FrictionRoll), Counter[tuple[int, str]]()
    for line in contents.all(models.LedgerLine):
        for track in TRACKS if line.entry_id in standing else ():
            sums[line.crew_id, track] += getattr(line, track)

    def check_crew(crew: models.Crew) -> None:
        # Undoing a founding archives the crew with its tracks as they were.
        if crew.archived:
            return
        for track in TRACKS:
            if (held := getattr(crew, track)) != (total := sums[crew.pk, track]):
                raise Refusal(f"{track.title()} is {held}, but its ledger adds up to {total}.")
        if crew.remainder > crew.friction:
            raise Refusal(f"{crew.remainder} is left over of a Friction of {crew.friction}.")
        if crew.roll_id and crew.roll_id not in rolls:
            raise Refusal("its Friction Roll is archived.")

    def check_clock(clock: models.Clock) -> None:
        if clock.faction_id and not clock.archived and clock.faction_id not in factions:
            raise Refusal("its faction is archived.")

    factions = _live(contents, models.Faction)
    _each(contents, models.Crew, check_crew)
    _each(contents, models.Clock, check_clock)


def _check_world(contents: Contents) -> None:
    sites, places, exits, groups = (
        _live(contents, each) for each in (models.Site, models.Place, models.Exit, models.Group)
    )
    live: dict[str, Container[int | None]] = {"site": sites, "exit": exits, "group": groups}
    live |= dict.fromkeys(("place", "origin", "target"), places)

    def check_row(row: Any) -> None:
        for name, held in live.items():
            if not row.archived and (pk := getattr(row, f"{name}_id", None)) and pk not in held:
                raise Refusal(f"its {name} is archived.")

    for model in (models.Place, models.Exit, models.Group, models.Character):
        _each(contents, model, check_row)
    now = _live(contents, models.Expedition).get(contents.campaign.expedition_id)
    mains = sum(vars(each)["is_main"] for each in groups.values())
    if (mains, bool(groups)) != ((1, True) if now and now.in_site else (0, False)):
        raise fault(models.Group, "a party in a site has one main group, and any other has none.")


def _check_sizes(contents: Contents) -> None:
    if sum(len(each.text) for each in _live(contents, models.Page).values()) > MAX_ALL_TEXT:
        raise fault(models.Page, "together they have more than 20 million characters.")
    if sum(len(e.large) + len(e.small) for e in contents.all(models.Picture)) > MAX_ALL_BYTES:
        raise fault(models.Picture, "together they take more than 100 MB.")
