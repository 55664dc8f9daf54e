"""Fit resources/habit_weights.json on reports stitched from the training prose.

../shared/bench/stitch.py ../shared/data/prose/train/*.gz -o REPORTS --documents 2000 --seed 5
python training/fit_habit_weights.py REPORTS
"""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from stylo_desktop.analysis.differences import WEIGHTS_FILE
from stylo_desktop.analysis.reasons import across, evidence_terms
from stylo_desktop.core.arrays import Bools, Floats
from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.features.habits.counts import HABITS, IS_SIZE, count_habits
from stylo_desktop.text.parse import parse

PASS_RATE = 0.15  # of the boundaries in untouched text; under the limit of 0.2, to leave room for other genres
LEAST_DISPERSION = 0.8  # or two cases against two would make a rare choice a reason
PENALTY = 30


def logistic_weights(terms: Floats, truth: Bools) -> Floats:
    design = np.column_stack([terms - terms.mean(axis=0), np.ones(len(terms))])
    penalty = np.append(np.full(terms.shape[1], PENALTY), 0)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = design @ weights
        value = (np.logaddexp(0, logits) - truth * logits).sum() + penalty @ weights**2 / 2
        return value, (expit(logits) - truth) @ design + penalty * weights

    weights: Floats = minimize(loss, np.zeros(len(penalty)), jac=True, method="L-BFGS-B").x[:-1]
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reports", type=Path)
    found = []
    for problem in sorted(parser.parse_args().reports.glob("problem-*.txt")):
        truth = json.loads(problem.with_name(f"truth-{problem.stem}.json").read_bytes())
        changes = np.array(truth["changes"], np.bool_)
        kept = np.flatnonzero(changes | (truth["kind"] == "whole"))
        counts = count_habits(parse(problem.read_bytes().decode().split("\n")))
        comparison = across(counts.tally.running(), kept)
        found.append((comparison.deviance, comparison.exposure, changes[kept]))
    deviance, exposure, changes = map(np.concatenate, zip(*found, strict=True))

    seen = exposure[~changes] > 0
    dispersion = (deviance[~changes] * seen).sum(axis=(0, 1)) / np.maximum(seen.sum(axis=(0, 1)), 1)
    dispersion = np.where(IS_SIZE, dispersion, np.maximum(dispersion, LEAST_DISPERSION))
    terms = np.hstack(evidence_terms(deviance / dispersion, exposure))
    weights = logistic_weights(terms, changes)
    bar = np.quantile(terms[~changes] @ weights, 1 - PASS_RATE)
    table = np.column_stack([dispersion, *np.split(weights, 2)]).round(3).tolist()
    rows = ",\n".join(f'  "{habit.name}": {row}' for habit, row in zip(HABITS, table, strict=True))
    head = f'"columns": ["dispersion", "surprise", "exposure"], "bar": {bar:.3f}'
    write_atomically(WEIGHTS_FILE, f'{{{head}, "habits": {{\n{rows}\n}}}}\n')


if __name__ == "__main__":
    main()
