"""The poster on stylometric clustering."""
