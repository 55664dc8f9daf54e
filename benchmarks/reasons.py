"""How often a flagged true seam has a reason, and how often a boundary in one writer's untouched text has one.

../shared/bench/stitch.py ../shared/data/prose/dev/*.gz -o REPORTS
python benchmarks/reasons.py REPORTS
"""

import argparse
import json
from pathlib import Path

import numpy as np

from stylo_desktop.analysis.pipeline import analyse
from stylo_desktop.analysis.reasons import reasons_at
from stylo_desktop.core.document import Document
from stylo_desktop.corpus.pan import read_problem
from stylo_desktop.network.folder import load_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reports", type=Path)
    parser.add_argument("--model", type=Path)
    args = parser.parse_args()
    model = load_model(args.model)
    found: dict[str, list[bool]] = {"flagged true seams": [], "all true seams": [], "untouched boundaries": []}
    for problem in sorted(args.reports.glob("problem-*.txt")):
        truth = json.loads(problem.with_name(f"truth-{problem.stem}.json").read_bytes())
        analysis = analyse(Document.of_prose(read_problem(problem)), model)
        changes = np.array(truth["changes"], np.bool_)
        groups = (changes & analysis.flags(), changes, np.full(len(changes), truth["kind"] == "whole"))
        for answers, group in zip(found.values(), groups, strict=True):
            answers += [bool(reasons_at(analysis, boundary)) for boundary in np.flatnonzero(group).tolist()]
    for name, answers in found.items():
        print(f"{np.mean(answers):.1%} of {len(answers):,} {name} have a reason")


if __name__ == "__main__":
    main()
