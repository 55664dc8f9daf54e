"""The desktop window: the only layer that imports Qt. This file imports nothing, as worker processes load it too."""
