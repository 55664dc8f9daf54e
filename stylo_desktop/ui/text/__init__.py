"""The document as the editor reads it."""
