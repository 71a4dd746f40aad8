"""The shared library in Django admin. A GM's private tables are not listed here."""

from rules.admin import bestiary, crew, gear, tables

__all__ = ["bestiary", "crew", "gear", "tables"]
