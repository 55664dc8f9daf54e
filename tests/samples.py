"""A model-written report in three voices, exaggerated so that no test rests on a close call."""

from pathlib import Path

SAMPLE_PATH = Path(__file__).parent / "data" / "sample.md"
