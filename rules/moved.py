"""Released names that have since moved. This is the one table of them, for both apps.

It is here, and not in `campaigns`, so that the engine's old names work without Django.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

# An old module, and those that hold its names now.
MODULES: dict[str, list[str]] = {
    "campaigns.actions.importing": ["campaigns.actions.sheet_import"],
    "campaigns.board": ["campaigns.presenters.snapshot", "campaigns.presenters.keeping"],
    "campaigns.forms.importing": ["campaigns.forms.sheet_import"],
    "campaigns.forms.takeaway": ["campaigns.forms.campaign_import", "campaigns.forms.recap"],
    "campaigns.luck": ["campaigns.presenters.luck"],
    "campaigns.player_view": [
        "campaigns.presenters.player.crew",
        "campaigns.presenters.player.everything",
        "campaigns.presenters.player.expedition",
        "campaigns.presenters.player.told",
    ],
    "campaigns.recap": ["campaigns.exports.recap"],
    "campaigns.shown": [],
    "campaigns.shown.cards": ["campaigns.presenters.cards"],
    "campaigns.shown.charts": ["campaigns.presenters.charts"],
    "campaigns.shown.comparison": ["campaigns.presenters.comparison"],
    "campaigns.shown.dice": ["campaigns.presenters.dice"],
    "campaigns.shown.forecast": ["campaigns.presenters.forecast"],
    "campaigns.shown.outlook": ["campaigns.presenters.outlook"],
    "campaigns.shown.tracks": ["campaigns.presenters.tracks"],
    "campaigns.spreadsheets": ["campaigns.exports.spreadsheets"],
    "campaigns.transfer.importing": ["campaigns.transfer.storing"],
    "campaigns.transfer.shapes": [
        "campaigns.transfer.sections.crew",
        "campaigns.transfer.sections.party",
    ],
    "campaigns.views.gm.cycle": ["campaigns.views.gm.crew.cycle"],
    "campaigns.views.gm.importing": ["campaigns.views.gm.sheet_import"],
    "campaigns.views.gm.library.importing": ["campaigns.views.gm.library.table_import"],
    "campaigns.views.gm.projects": ["campaigns.views.gm.crew.projects"],
    "campaigns.views.gm.takeaway": [],
    "campaigns.views.gm.takeaway.downloads": ["campaigns.views.gm.exports"],
    "campaigns.views.gm.takeaway.urls": ["campaigns.views.gm.exports"],
    "campaigns.views.importing": ["campaigns.views.campaign_import"],
    "rules.forms.importing": ["rules.forms.previews", "rules.forms.sources"],
    "rules.importers.columns": ["rules.importers.finding.columns"],
    "rules.importers.delimited": ["rules.importers.sources.delimited"],
    "rules.importers.foundry": ["rules.importers.sources.foundry"],
    "rules.importers.grid": ["rules.importers.finding.grid"],
    "rules.importers.lists": ["rules.importers.sources.lists"],
    "rules.importers.markdown": ["rules.importers.sources.markdown"],
    "rules.library": ["rules.seed"],
    "rules.shelves": ["rules.storage"],
}

# For a module, old or present: each old name, and its new one there or as "module:name".
# "Class.attribute" is a renamed attribute, and "*" names a module that has the rest.
NAMES: dict[str, dict[str, str]] = {
    "campaigns.access": {"Visit": "CampaignRequest", "VisitView": "CampaignView"},
    "campaigns.actions.notes": {"roll_table": "campaigns.actions.table_rolls:roll_table"},
    "campaigns.actions.campaigns": {
        "add_gm": "campaigns.actions.gms:add_gm",
        "remove_gm": "campaigns.actions.gms:remove_gm",
    },
    "campaigns.forms.campaigns": {"HouseRulesForm": "campaigns.forms.house_rules:HouseRulesForm"},
    "campaigns.forms.expedition": {"ChangeForm": "campaigns.forms.change:ChangeForm"},
    "campaigns.journal.undo": {"InTheWay": "campaigns.journal.obstacles:InTheWay"},
    "campaigns.models.expedition": {
        "PoolRoll": "campaigns.models.checks:PoolRoll",
        "stored_rules": "campaigns.models.checks:stored_rules",
    },
    "campaigns.models.campaign": {"Seat": "campaigns.models.seats:Seat"},
    "campaigns.views.gm.expedition": {"correct_pool": "campaigns.views.gm.checks:correct_pool"},
    "campaigns.views.gm.settings": {
        "add_gm": "campaigns.views.gm.gms:add_gm",
        "remove_gm": "campaigns.views.gm.gms:remove_gm",
    },
    "campaigns.views.player.pages": {"crew": "campaigns.views.player.crew:show"},
    "campaigns.admin": {
        "CampaignAdmin": "campaigns.admin.campaign:CampaignAdmin",
        "CharacterAdmin": "campaigns.admin.party:CharacterAdmin",
        "CrewAdmin": "campaigns.admin.crew:CrewAdmin",
        "EntryAdmin": "campaigns.admin.history:EntryAdmin",
        "EventInline": "campaigns.admin.history:EventInline",
        "ItemAdmin": "campaigns.admin.party:ItemAdmin",
        "LedgerLineAdmin": "campaigns.admin.crew:LedgerLineAdmin",
        "PoolRollAdmin": "campaigns.admin.history:PoolRollAdmin",
        "*": "campaigns.admin.base",
    },
    "campaigns.board": {"Board": "Snapshot", "board": "snapshot"},
    "campaigns.player_view": {"Table": "Tabletop", "table": "tabletop"},
    "campaigns.presenters.player.everything": {"Tabletop.present": "party_cards"},
    "campaigns.views.gm.crew": {"*": "campaigns.views.gm.crew.overview"},
    "rules.engine.party": {"Party.present": "adventurers", "Party.tell": "rules.retired:tell"},
    "campaigns.actions.expeditions": {"correct_pool": "campaigns.actions.checks:correct_pool"},
    "campaigns.presenters.comparison": {"POOL_SIZES": "rules.engine.procedures.pool:SIZES_SHOWN"},
    "campaigns.presenters.dice": {
        "match_label": "rules.retired:match_label",
        "pool_groups": "rules.retired:pool_groups",
    },
    "campaigns.shown.comparison": {"*": "campaigns.presenters.comparison"},
    "campaigns.shown.dice": {"*": "campaigns.presenters.dice"},
    "rules.engine.odds.checks": {
        "UNDERCLOCK_REPRIEVE": "rules.engine.procedures.underclock:OMEN",
        "UNDERCLOCK_START": "rules.engine.procedures.underclock:START",
    },
    "rules.engine.pool": {
        "after": "rules.retired:after",
        "extras": "rules.retired:extras",
        "read": "rules.retired:read",
    },
    "rules.management.commands.odds": {
        "HOUSE_RULES": "rules.engine.procedures.jewelsea:VARIATIONS",
        "POOL_SIZES": "rules.engine.procedures.pool:SIZES_SHOWN",
        "*": "rules.management.odds_reports",
    },
    "rules.engine.mishaps": {"about": "rules.retired:about"},
    "rules.engine.words": {"agreeing": "rules.retired:agreeing"},
    "rules.fields": {"as_values": "rules.retired:as_values"},
    "campaigns.templatetags.drawing": {"as_yours": "rules.retired:as_yours"},
    "rules.engine.tables": {"Table": "RollTable"},
    "rules.importers": {"Draft": "TableDraft"},
    "rules.importers.draft": {"Draft": "TableDraft"},
    "rules.importers.markup": {"from_foundry": "rules.importers.sources.enrichers:from_foundry"},
    "rules.models": {"Thing": "ItemTraits"},
    "rules.models.rulesets": {"CrewRuleset": "rules.models.crew_rules:CrewRuleset"},
    "rules.models.gear": {"Thing": "ItemTraits"},
}


def _add_old_names(module: ModuleType) -> None:
    names = NAMES.get(module.__name__, {})

    def look_up(old: str) -> Any:
        """Only when it is asked for, so that an old name causes no import cycle."""
        if old in names:
            return _find(names[old], module)
        if "*" in names and not old.startswith("_") and not _is_submodule(module, old):
            return getattr(import_module(names["*"]), old)
        raise AttributeError(f"module {module.__name__!r} has no attribute {old!r}")

    vars(module)["__getattr__"] = look_up
    for old, new in names.items():
        owner, _, attribute = old.rpartition(".")
        if owner:
            moved = _find(new, module) if ":" in new else property(attrgetter(new))
            setattr(getattr(module, owner), attribute, moved)


def _find(new: str, module: ModuleType) -> Any:
    home, _, name = new.rpartition(":")
    return getattr(import_module(home) if home else module, name)


def _is_submodule(module: ModuleType, name: str) -> bool:
    return PathFinder.find_spec(name, vars(module).get("__path__", [])) is not None


class _OldModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        for home in MODULES[module.__name__]:
            held = vars(import_module(home))
            vars(module).update({name: held[name] for name in held if not name.startswith("_")})
        _add_old_names(module)


class _PresentModule(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MODULES and name not in NAMES:
            return None
        # A folder that an upgrade has left behind, with only bytecode in it, has no origin.
        if (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _PresentModule(name, spec.origin)
            return spec
        return ModuleSpec(name, _OldModule(), is_package=True)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
