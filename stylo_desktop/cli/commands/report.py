"""Write a report as HTML or PDF, the seams as CSV or JSON, or the charts as PNG or SVG."""

import argparse
from pathlib import Path

from stylo_desktop.cli.desks import add_desk_options, add_files, add_target, open_desk, read_target
from stylo_desktop.cli.documents import read_document
from stylo_desktop.cli.options import add_force
from stylo_desktop.core.errors import StyloError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT", help="its extension picks the format"
    )
    add_desk_options(parser)
    add_target(parser)
    add_force(parser)
    parser.add_argument(
        "--unprotected", action="store_true", help="allow a format that cannot keep the document's password"
    )


def run(args: argparse.Namespace) -> None:
    from stylo_desktop.review.export import PAINTED, export, format_of

    document = read_document(args.files)
    allowed = {"force": args.force, "unprotected": args.unprotected}
    painted = format_of(args.output, document, **allowed) in PAINTED
    if args.target and args.output.exists() and args.output.samefile(args.target):
        raise StyloError(f"{args.output}: this is the target; choose another name")
    desk = open_desk(document, args)
    target = read_target(args) or desk.target
    if painted:  # the other formats must work where Qt's system libraries are missing
        from stylo_desktop.ui import printing

        printing.export(desk, args.output, target, **allowed)
    else:
        export(desk, args.output, target, **allowed)
    print(f"{args.output}: {desk.headline}")
