"""Accounts, GMs and seats."""
