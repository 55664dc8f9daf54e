"""Rerun the experiments of the two papers that Stylo Desktop stands on."""

import argparse
import sys
from pathlib import Path

from stylo_desktop.cli import options
from stylo_desktop.cli.progress import progress_task
from stylo_desktop.formats.own_output import check_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    studies = parser.add_subparsers(title="studies", metavar="STUDY", required=True)
    thesis = studies.add_parser("thesis", help="Graham's networks that find the start of a contribution")
    add = thesis.add_argument
    add("corpus", nargs="+", type=Path, metavar="CORPUS", help="digests, mailboxes or messages, or a folder or archive")
    add("--recipe", help="for Stylo's own network: quick, thorough or a file (default: sized to the corpus)")
    add("--messages", type=options.positive, metavar="N", help="read only about the first N")
    add("--skip-step", action="append", default=[], metavar="STEP", help="switch off a cleaning step")
    add("--seed", type=int, default=0, help="for the split and the starting weights")
    thesis.set_defaults(study=_thesis)

    poster = studies.add_parser("poster", help="the clustering of novels and Federalist Papers by writer")
    poster.add_argument("corpus", type=Path, metavar="CORPUS", help="the folder that holds novels and federalist")
    poster.add_argument("--no-links", action="store_true", help="leave out the slow Link Grammar parser")
    poster.set_defaults(study=_poster)

    taggers = studies.add_parser("taggers", help="the thesis's vote of three taggers, beside Stylo's tagger")
    taggers.add_argument("treebank", type=Path, metavar="DIR", help="holds ewt-train.conllu.gz and ewt-test.conllu.gz")
    taggers.set_defaults(study=_taggers)
    for study in (thesis, poster):
        options.add_force(study)
        study.add_argument(
            "-o", "--output", required=True, type=Path, metavar="DIR", help="for report.html and results.json"
        )


def run(args: argparse.Namespace) -> None:
    if "output" in args:
        args.output.mkdir(parents=True, exist_ok=True)  # fail before the work, not after it
        check_output(args.output / "report.html", force=args.force)
        if not (args.output / "report.html").exists():  # beside our report, the results are ours too
            check_output(args.output / "results.json", force=args.force)
    args.study(args)


def _thesis(args: argparse.Namespace) -> None:
    from stylo_desktop.corpus.mail import read_mail
    from stylo_desktop.studies.thesis.experiment import run_thesis, split_digests
    from stylo_desktop.studies.thesis.report import summary, write_report
    from stylo_desktop.studies.thesis.scores import Scores
    from stylo_desktop.training.recipe import load_recipe

    recipe, task, seed = load_recipe(args.recipe) if args.recipe else None, progress_task(), args.seed % 2**32
    corpus = read_mail(args.corpus, skip=args.skip_step, limit=args.messages, task=task.part(0, 0.05))
    if corpus.skipped:
        print(f"Passed over as not mail: {len(corpus.skipped):,}, such as {corpus.skipped[0]}", file=sys.stderr)
    split = split_digests(corpus.digests, seed)
    scores = Scores(split, run_thesis(split, recipe, seed, task.part(0.05, 1)))
    print(summary(scores), f"The report is {write_report(corpus, scores, args.output)}", sep="\n")


def _poster(args: argparse.Namespace) -> None:
    from stylo_desktop.studies.poster.experiment import run_poster
    from stylo_desktop.studies.poster.report import summary, write_report

    trials = run_poster(args.corpus, use_links=not args.no_links, task=progress_task())
    print(*map(summary, trials), f"The report is {write_report(trials, args.output)}", sep="\n")


def _taggers(args: argparse.Namespace) -> None:
    from stylo_desktop.corpus.treebank import read_treebank
    from stylo_desktop.studies.thesis.taggers import compare_taggers

    training, test = (read_treebank(args.treebank / f"ewt-{part}.conllu.gz") for part in ("train", "test"))
    for name, share in compare_taggers(training, test, progress_task()).items():
        print(f"{name:20} {share:.1%} of the test words right")
