"""Plain data and small services that every other layer uses."""
