"""The rerun of the thesis, for people and for programs."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from stylo_desktop.corpus.mail import MailCorpus
from stylo_desktop.features.thesis import FAMILIES
from stylo_desktop.report.markup import tag
from stylo_desktop.studies.page import curves, figure, paired_bars, table, write_study
from stylo_desktop.studies.thesis.experiment import TDNN_SIZES, tdnn_name
from stylo_desktop.studies.thesis.findings import NEGLIGIBLE, findings
from stylo_desktop.studies.thesis.scores import THESIS_MSE, Scores, thesis_skill
from stylo_desktop.training.metrics import auc, threshold_table

_COMMITTEES = [f"committee_{kind}_{state}" for kind in ("full", "best") for state in ("frozen", "unfrozen")]
_MAIN = ("letter_bigrams", "perceptron", *_COMMITTEES, "tdnn", "tdnn_all", "stylo")
_KEY = ("This corpus", "The thesis, on RISKS")
_COLUMNS = ("Training MSE", "Test MSE", "Brier skill", "Thesis: test MSE", "Thesis: skill")
_SHOWN = {*range(5, 100, 5), 32}  # thresholds, in hundredths; the thesis quotes 0.32


def summary(scores: Scores) -> str:
    def skill(name: str) -> str:
        return "{:.3f} ({:.3f} to {:.3f})".format(scores.skill(name), *scores.gain(name))

    return (
        f"The thesis's time-delay network has a Brier skill of {skill('tdnn')}, and Stylo's network {skill('stylo')}, "
        f"on {len(scores.split.truth):,} held-out boundaries. On RISKS the thesis had {thesis_skill('tdnn'):.2f}."
    )


def write_report(corpus: MailCorpus, scores: Scores, folder: Path) -> Path:
    results = _results(corpus, scores)
    body = [*_overview(scores), *_tables(scores), *_thresholds(scores), *_corpus(corpus, results["split"])]
    return write_study(folder, "Graham's thesis, rerun", body, results)


def _results(corpus: MailCorpus, scores: Scores) -> dict[str, Any]:
    truth = scores.split.truth
    return {
        "models": [
            {
                "name": name,
                "label": result.label,
                "mse": scores.mse(name),
                "brier_skill": scores.skill(name),
                "brier_skill_interval": scores.gain(name),
                "auc": auc(truth, result.probabilities),
                "training_mse": result.training_mse,
                "thesis_mse": THESIS_MSE.get(name),
            }
            for name, result in scores.results.items()
        ],
        "thresholds": {
            name: [asdict(point) for point in threshold_table(truth, scores.results[name].probabilities)]
            for name in ("tdnn", "stylo")
        },
        "findings": [finding._asdict() for finding in findings(scores)],
        "split": {
            name: {
                "digests": len(part),
                "words": sum(len(text.split()) for digest in part for text in digest.paragraphs),
                "boundaries": sum(len(digest.changes) for digest in part),
                "changes": sum(digest.changes.count(True) for digest in part),
            }
            for name in ("training", "validation", "test")
            for part in [getattr(scores.split, name)]
        },
        "messages": len(corpus.articles),
        "cleaning": [asdict(step) for step in corpus.report],
    }


def _rows(scores: Scores, labels: Mapping[str, object]) -> Iterator[list[object]]:
    for name, label in labels.items():
        errors = (scores.results[name].training_mse, scores.mse(name), THESIS_MSE.get(name))
        training, test, thesis = ("" if value is None else f"{value:.4f}" for value in errors)
        theirs = thesis_skill(name)
        yield [label, training, test, f"{scores.skill(name):.3f}", thesis, "" if theirs is None else f"{theirs:.3f}"]


def _bars(scores: Scores, title: str, labels: Mapping[str, str]) -> Element:
    rows = {label: (scores.skill(name), thesis_skill(name)) for name, label in labels.items()}
    return figure(paired_bars(title, "0 is the best constant and 1 is perfect.", rows, _KEY))


def _labels(scores: Scores, names: Iterable[str]) -> dict[str, str]:
    return {name: scores.results[name].label for name in names}


def _overview(scores: Scores) -> Iterator[Element]:
    yield tag("p", summary(scores), class_="lead")
    yield tag(
        "p",
        "The task is to say whether a paragraph starts a new contribution. MSE is the mean squared error of that "
        "probability, and Brier skill the share of the best constant's error that a model removes. Ranges are 95% "
        "intervals from resampling the test digests. Each network stops at its best on the validation digests.",
        class_="muted",
    )
    yield _bars(scores, "Brier skill", _labels(scores, _MAIN))
    yield tag("h2", "Which of the thesis's findings hold here")
    rows = (
        (finding.claim, "Holds" if finding.holds else "Does not hold", finding.evidence) for finding in findings(scores)
    )
    yield table(("Finding", "Verdict", "Evidence"), rows, wordy=True)
    rule = f"One model beats another if the interval of the gap lies above 0. A skill under {NEGLIGIBLE} is of no use."
    yield tag("p", rule, class_="caption")


def _tables(scores: Scores) -> Iterator[Element]:
    yield tag("h2", "Baselines and networks")
    yield table(("Model", *_COLUMNS), _rows(scores, _labels(scores, ("never", "constant", "random", *_MAIN))))
    yield tag("h2", "The ten experts (table 5.8)")
    experts = {f"expert_{family.name}": family.label for family in FAMILIES}
    yield table(("Family", *_COLUMNS), _rows(scores, experts))
    yield _bars(scores, "Brier skill of the experts", experts)
    yield tag("h2", "Time-delay networks by size (table 5.12)")
    yield table(("Hidden units", *_COLUMNS), _rows(scores, {tdnn_name(size): size for size in TDNN_SIZES}))
    if course := scores.results["tdnn"].fit:
        rounds = range(1, len(course.training) + 1)
        lines = {"Training": (rounds, course.training), "Validation": (rounds, course.validation)}
        kept = f"With 20 hidden units. The weights of round {course.best_round} are kept."
        yield figure(curves("The course of training", kept, lines, "Round", "MSE"))
    yield tag("h2", "Time-delay networks on single families")
    yield table(("Family", *_COLUMNS), _rows(scores, {f"tdnn_{family.name}": family.label for family in FAMILIES}))


def _thresholds(scores: Scores) -> Iterator[Element]:
    names = {"tdnn": "Time-delay network", "stylo": "Stylo's network", "letter_bigrams": "Letter bigrams"}
    points = {name: threshold_table(scores.split.truth, scores.results[name].probabilities) for name in names}
    yield tag("h2", "Thresholds (table 5.14)")
    yield tag("p", "The thesis had precision 0.53 and recall 0.54 at 0.32. Its “fallout” is specificity.")
    flagging = {name: [point for point in points[name] if point.recall > 0.02] or points[name] for name in names}
    lines = {names[name]: ([p.recall for p in each], [p.precision for p in each]) for name, each in flagging.items()}
    yield figure(curves("Precision against recall", "Higher is better.", lines, "Recall", "Precision"))
    for name in ("tdnn", "stylo"):
        rows = (
            [
                f"{p.threshold:.2f}",
                *(f"{v:.4f}" for v in (p.precision, p.recall, p.specificity, p.accuracy, 1 - p.accuracy)),
            ]
            for p in points[name]
            if round(100 * p.threshold) in _SHOWN and p.recall > 0
        )
        yield tag("h3", names[name])
        yield table(("Threshold", "Precision", "Recall", "Specificity", "Accuracy", "Error"), rows)


def _corpus(corpus: MailCorpus, split: Mapping[str, Mapping[str, int]]) -> Iterator[Element]:
    yield tag("h2", "The corpus")
    yield tag(
        "p", f"{len(corpus.articles):,} messages were read; {len(corpus.skipped):,} other files were passed over."
    )
    parts = ([name.title(), *(f"{count:,}" for count in part.values())] for name, part in split.items())
    yield table(("Part", "Digests", "Words", "Boundaries", "New contributions"), parts)
    steps = ([step.label, *(f"{count:,}" for count in (step.finds, step.lines, step.words))] for step in corpus.report)
    yield table(("Cleaning step", "Finds", "Lines", "Words"), steps)
