"""Put each of the thesis's findings to the test of a rerun's figures."""

from collections.abc import Iterator
from typing import NamedTuple

from stylo_desktop.features.thesis import BEST_FAMILIES, FAMILIES
from stylo_desktop.studies.thesis.experiment import TDNN_SIZES, tdnn_name
from stylo_desktop.studies.thesis.scores import Scores
from stylo_desktop.training.metrics import auc, threshold_table

NEGLIGIBLE = 0.025  # of Brier skill; the thesis's useless experts stay under it
_VOCABULARY = ("entropy", "richness", "hapax", "waring_herdan")


class Finding(NamedTuple):
    claim: str
    holds: bool
    evidence: str


def findings(scores: Scores) -> Iterator[Finding]:
    def beats(claim: str, name: str, other: str) -> Finding:
        return Finding(
            claim, scores.beats(name, other), f"Skill {scores.skill(name):.3f} against {scores.skill(other):.3f}"
        )

    def useless(claim: str, *names: str) -> Finding:
        skills = [scores.skill(name) for name in names]
        return Finding(claim, max(skills) < NEGLIGIBLE, "Skill " + ", ".join(f"{skill:.3f}" for skill in skills))

    yield beats("The time-delay network beats the best constant", "tdnn", "constant")
    ranked = sorted(FAMILIES, key=lambda family: scores.mse(f"expert_{family.name}"))[:3]
    yield Finding(
        "Parts of speech, punctuation and function words are the best three families",
        set(ranked) == set(BEST_FAMILIES),
        "; ".join(f"{family.label} {scores.skill(f'expert_{family.name}'):.3f}" for family in ranked),
    )
    yield useless("Entropy, richness, hapax and Waring-Herdan are of no use", *(f"expert_{n}" for n in _VOCABULARY))
    yield useless("Sentence length is of no use", "expert_mean_sentence_length")
    yield useless("A plain perceptron on all statistics learns nothing", "perceptron")
    best = min((f"expert_{family.name}" for family in BEST_FAMILIES), key=scores.mse)
    frozen = beats("The frozen best committee is no better than its best expert", "committee_best_frozen", best)
    yield frozen._replace(holds=not frozen.holds)
    yield beats("Unfreezing improves the best committee", "committee_best_unfrozen", "committee_best_frozen")
    yield beats("The time-delay network beats the unfrozen best committee", "tdnn", "committee_best_unfrozen")
    yield beats("It does better on the three families than on all ten", "tdnn", "tdnn_all")
    yield beats("It needs a hidden layer", "tdnn", tdnn_name(0))
    skills = [scores.skill(tdnn_name(size)) for size in TDNN_SIZES if size >= 4]
    spread = f"Skill {min(skills):.3f} to {max(skills):.3f}"
    yield Finding("From 4 hidden units up, their number hardly matters", max(skills) - min(skills) < NEGLIGIBLE, spread)
    wins = sum(scores.beats(f"tdnn_{family.name}", f"expert_{family.name}") for family in FAMILIES)
    yield Finding("On one family, it beats that family's expert", 2 * wins > len(FAMILIES), f"On {wins} of the ten")

    points = threshold_table(scores.split.truth, scores.results["tdnn"].probabilities)
    even = max(points, key=lambda point: min(point.precision, point.recall))
    yield Finding(
        "Its precision and recall can both pass one half",
        min(even.precision, even.recall) > 0.5,
        f"Precision {even.precision:.2f} and recall {even.recall:.2f} at {even.threshold:.2f}",
    )
    area = auc(scores.split.truth, scores.results["letter_bigrams"].probabilities)
    yield Finding(
        "The letter-bigram cosine is no better than chance",
        not scores.beats("letter_bigrams", "constant"),
        f"Skill {scores.skill('letter_bigrams'):.3f}; AUC {area:.2f}",
    )
