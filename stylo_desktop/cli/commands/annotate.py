"""Copy a Word file, with a comment at each seam and the accepted fixes."""

import argparse
from pathlib import Path

from stylo_desktop.cli.checking import open_checklist
from stylo_desktop.cli.desks import add_desk_options, add_files, open_desk
from stylo_desktop.cli.documents import read_document
from stylo_desktop.cli.options import add_author, add_force


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    where = "a .docx, or a folder for several chapters"
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="COPY", help=where)
    parser.add_argument("--advice", action="store_true", help="also comment where the plan has advice")
    add_desk_options(parser)
    add_author(parser)
    add_force(parser)


def run(args: argparse.Namespace) -> None:
    from stylo_desktop.analysis.wording import counted
    from stylo_desktop.report.fixes import copies_for
    from stylo_desktop.review.annotate import annotate

    document = read_document(args.files)
    copies_for(document, args.output, force=args.force)  # refused now rather than after the analysis
    desk = open_desk(document, args)
    if desk.review.decisions.checks:
        desk.checklist = open_checklist(desk.review, args)
    written = annotate(desk, args.output, author=args.author, advice=args.advice, force=args.force)
    hint = "" if written else " (no seam stands at this threshold; --top N marks the strongest, --advice the plan's)"
    print(f"{args.output}: {counted(written, 'comment')}{hint}")
