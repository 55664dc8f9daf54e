"""Options that several commands share."""

import argparse
from pathlib import Path


def probability(text: str) -> float:
    value = float(text)
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError("must lie between 0 and 1")
    return value


def positive(text: str) -> int:
    value = int(text)
    if value < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return value


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        type=Path,
        metavar="DIR",
        help="a model folder (default: that of the document's review, or the bundled one)",
    )


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that is not Stylo Desktop's own output")


def add_unprotected(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--unprotected", action="store_true", help="allow a format that cannot keep a password")


def add_author(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--author", metavar="NAME", help="for comments and changes (default: as given in the window)")


def add_threshold(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threshold", type=probability, metavar="T", help="flag from this probability on (default: the model's own)"
    )
