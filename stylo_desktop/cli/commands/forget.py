"""Remove all that is stored about a document, in every draft."""

import argparse

from stylo_desktop.cli.desks import add_files
from stylo_desktop.cli.documents import read_document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(args: argparse.Namespace) -> None:
    from stylo_desktop.review.store import open_review

    review = open_review(read_document(args.files))
    outcome = "its review is removed" if review.path else "no review is stored"
    review.forget()
    print(f"{review.original.name}: {outcome}")
