"""Write a report or writers' briefs as PDF, HTML or Word; the seams as CSV or JSON; or the charts."""

import argparse
from pathlib import Path

from stylo_desktop.cli.checking import open_checklist
from stylo_desktop.cli.desks import add_desk_options, add_files, add_target, open_desk, printer_for, read_target
from stylo_desktop.cli.documents import read_document
from stylo_desktop.cli.options import add_force, add_unprotected
from stylo_desktop.core.errors import StyloError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT", help="its extension picks the format"
    )
    add_desk_options(parser)
    add_target(parser)
    parser.add_argument("--briefs", action="store_true", help="one for each writer instead, named after OUT and them")
    add_force(parser)
    add_unprotected(parser)


def run(args: argparse.Namespace) -> None:
    from stylo_desktop.report.briefs import write_briefs
    from stylo_desktop.report.pages import PAGE_FORMATS
    from stylo_desktop.review.export import export, format_of, needs_evidence

    document = read_document(args.files)
    allowed = {"force": args.force, "unprotected": args.unprotected}
    is_page = format_of(args.output, document, **allowed) in PAGE_FORMATS
    if args.target and args.output.exists() and args.output.samefile(args.target):
        raise StyloError(f"{args.output}: this is the target; choose another name")
    desk = open_desk(document, args, evidence=needs_evidence(args.output))
    target, printer = read_target(args) or desk.target, printer_for(args.output)
    desk.checklist = open_checklist(desk.review, args) if is_page else None
    if args.briefs:
        print(*write_briefs(desk, args.output, target, printer, **allowed), sep="\n")
    else:
        export(desk, args.output, target, printer=printer, **allowed)
        print(f"{args.output}: {desk.headline}")
