"""Open the window."""

import argparse
from pathlib import Path

from stylo_desktop.cli import options
from stylo_desktop.core.errors import StyloError
from stylo_desktop.core.paths import bundled
from stylo_desktop.formats.own_output import check_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="files, or a folder, to open as one document"
    )
    parser.add_argument("--sample", action="store_true", help="open the sample document")
    parser.add_argument(
        "--screenshot", type=Path, metavar="PNG", help="analyse, save a picture of the window, and exit"
    )
    options.add_force(parser)
    options.add_model(parser)
    options.add_threshold(parser)


def run(args: argparse.Namespace) -> int:
    from stylo_desktop.ui.app import launch

    if args.sample and args.files:
        raise StyloError("Give either files or --sample, not both.")
    if args.screenshot and args.screenshot.suffix.lower() != ".png":
        raise StyloError(f"{args.screenshot}: a screenshot's name must end in .png.")
    if args.screenshot:
        check_output(args.screenshot, force=args.force)
    paths = [bundled("resources", "sample.md")] if args.sample else args.files
    return launch(paths, model=args.model, threshold=args.threshold, screenshot=args.screenshot)
