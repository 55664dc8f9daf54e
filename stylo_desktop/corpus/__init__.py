"""Corpus readers, splits and synthetic documents."""
