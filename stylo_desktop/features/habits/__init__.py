"""Habits that an editor can see and change, each with its places in the text."""
