"""Copy a Word file with the consistency fixes as tracked changes, or list them."""

import argparse
from pathlib import Path

from stylo_desktop.cli.checking import add_sheet_options, open_checklist, review_of, tell
from stylo_desktop.cli.desks import add_files
from stylo_desktop.cli.documents import read_document
from stylo_desktop.cli.options import add_author, add_force, add_unprotected
from stylo_desktop.core.errors import StyloError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    where = "a .docx; a folder, for several chapters; or a .csv, for a list from any format"
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="COPY", help=where)
    add_sheet_options(parser)
    add_author(parser)
    add_force(parser)
    add_unprotected(parser)


def run(args: argparse.Namespace) -> None:
    from stylo_desktop.analysis.wording import counted
    from stylo_desktop.formats.own_output import write_output
    from stylo_desktop.formats.word_copy import word_parts
    from stylo_desktop.report.findings import as_csv
    from stylo_desktop.report.fixes import fix
    from stylo_desktop.review.export import format_of

    document = read_document(args.files)
    if is_list := args.output.suffix.lower() == ".csv":
        format_of(args.output, document, force=args.force, unprotected=args.unprotected)
    elif not word_parts(document):
        raise StyloError(f"{document.name}: only Word files take tracked changes; name a .csv to get a list of them")
    checklist = open_checklist(review_of(document, args), args)
    if is_list:
        write_output(args.output, as_csv(checklist), document)
        print(f"{args.output}: {counted(len(checklist.findings), 'finding')}")
        return
    written = fix(checklist, args.output, author=args.author, force=args.force)
    if others := len(document.parts) - len(written.copies):
        tell(f"No copy was made of {counted(others, 'file')} in other formats; name a .csv to list their fixes.")
    print(f"{args.output}: {counted(written.changes, 'tracked change')}, {counted(written.comments, 'comment')}")
