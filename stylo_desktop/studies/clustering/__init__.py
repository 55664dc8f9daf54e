"""Grouping whole texts by style."""
