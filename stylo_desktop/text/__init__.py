"""Tokens, sentences and part-of-speech tags."""
