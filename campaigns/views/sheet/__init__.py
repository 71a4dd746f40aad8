"""Editing a sheet. GMs and players use the same dialogs, each under their own URLs and guard."""
