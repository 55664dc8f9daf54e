"""Rank the sections by the work that they need, with what to change."""

import argparse
import json

from stylo_desktop.cli.desks import add_desk_options, add_files, add_target, open_desk, read_target
from stylo_desktop.cli.documents import read_document
from stylo_desktop.cli.options import positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument("--json", action="store_true", help="print every place as JSON")
    parser.add_argument("--level", type=positive, metavar="N", help="of the headings (default: the chapters')")
    add_desk_options(parser)
    add_target(parser)


def run(args: argparse.Namespace) -> None:
    desk = open_desk(read_document(args.files), args)
    plan = desk.plan(args.level, read_target(args))

    from stylo_desktop.report.plan import as_json, as_text

    print(json.dumps(as_json(desk, plan)) if args.json else as_text(desk, plan))
