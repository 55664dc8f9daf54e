"""The `stylo` command."""
