"""Families of style statistics. Nothing here imports torch."""
