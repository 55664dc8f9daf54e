"""The experiments of Graham's thesis."""
