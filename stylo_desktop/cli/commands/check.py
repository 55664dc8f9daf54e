"""List what a document writes two ways."""

import argparse
import json

from stylo_desktop.cli.checking import add_sheet_options, open_checklist, review_of
from stylo_desktop.cli.desks import add_files
from stylo_desktop.cli.documents import read_document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--json", action="store_true", help="print every form and place as JSON")
    parser.add_argument("--strict", action="store_true", help="end with status 1 if anything is found")
    add_sheet_options(parser)


def run(args: argparse.Namespace) -> int:
    checklist = open_checklist(review_of(read_document(args.files), args), args)

    from stylo_desktop.report.findings import as_json, as_text, standing

    print(json.dumps(as_json(checklist)) if args.json else as_text(checklist))
    return int(args.strict and any(standing(checklist)))
