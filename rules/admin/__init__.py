"""The shared library in Django admin. A GM's private tables are not listed here."""

from rules.admin import crew, gear, rulesets, tables

__all__ = ["crew", "gear", "rulesets", "tables"]
