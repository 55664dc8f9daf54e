"""The voice space, and how a document is cut into stretches that can be compared in it. No torch here."""
