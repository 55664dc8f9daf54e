"""Copy a Word file, with a comment at each seam."""

import argparse
from pathlib import Path

from stylo_desktop.cli.desks import add_desk_options, open_desk
from stylo_desktop.cli.documents import read_document
from stylo_desktop.cli.options import add_force


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a .docx file, which is not changed")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="COPY.docx", help="where to write the copy")
    add_desk_options(parser)
    add_force(parser)


def run(args: argparse.Namespace) -> None:
    from stylo_desktop.analysis.wording import counted
    from stylo_desktop.review.annotate import annotate, check_annotation

    document = read_document([args.file])
    check_annotation(document, args.output, force=args.force)
    written = annotate(open_desk(document, args), args.output, force=args.force)
    hint = "" if written else " (no seam stands at this threshold; --top N marks the strongest)"
    print(f"{args.output}: {counted(written, 'comment')}{hint}")
