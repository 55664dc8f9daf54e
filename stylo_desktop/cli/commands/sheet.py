"""Learn a house style from a document, or print one for authors."""

import argparse
from pathlib import Path

from stylo_desktop.cli.checking import add_sheet_options, review_of, sheet_of
from stylo_desktop.cli.desks import printer_for
from stylo_desktop.cli.documents import read_document
from stylo_desktop.cli.options import add_force, add_unprotected
from stylo_desktop.core.document import Document
from stylo_desktop.core.errors import StyloError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a document whose choices are added")
    kinds = "a .toml to use again; or a .html, .pdf or .docx to send"
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT", help=kinds)
    add_sheet_options(parser)
    add_force(parser)
    add_unprotected(parser)


def run(args: argparse.Namespace) -> None:
    from stylo_desktop.consistency.registry import survey
    from stylo_desktop.consistency.sheet import load_sheet
    from stylo_desktop.report.house_style import house_style, write_sheet
    from stylo_desktop.review.rulings import Checklist

    if args.files:
        document = read_document(args.files)
        review = review_of(document, args)
        sheet = sheet_of(review, args)
        sheet = house_style(Checklist(survey(document, sheet), review), sheet)
    elif args.sheet:
        document, sheet = Document(args.sheet.stem, ()), load_sheet(args.sheet)
    else:
        raise StyloError("give a document to learn from, or --sheet")
    printer = printer_for(args.output)
    write_sheet(sheet, args.output, document, printer, force=args.force, unprotected=args.unprotected)
    print(f"{args.output}: {len(sheet.style)} choices of style, {sum(map(len, sheet.words.values()))} words")
