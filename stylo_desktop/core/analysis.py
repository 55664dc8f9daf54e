"""The one result that the window, the command line, the reports and the API all read."""

from dataclasses import dataclass, field

from stylo_desktop.core.arrays import Bools, Floats
from stylo_desktop.core.document import Document
from stylo_desktop.core.tokens import Tokens

GENRE_DIMENSIONS = 30  # the first of `Analysis.style`: those in which the sources of the training prose differ
SAME_VOICE_TERMS = 17


@dataclass(frozen=True)
class OperatingPoint:
    """How a model's flags compared with the truth at one threshold."""

    threshold: float
    precision: float
    recall: float
    specificity: float
    accuracy: float


@dataclass(frozen=True)
class ModelInfo:
    """What is known of a model without running it."""

    name: str
    threshold: float
    families: tuple[str, ...]  # names in the feature registry
    # By kind of validation document, "joined" or "co-written"; a kind that the corpus lacked is absent.
    validation: dict[str, tuple[OperatingPoint, ...]] = field(default_factory=dict)
    same_voice: tuple[float, ...] = ()  # coefficients of the rule that merges passages into voices


@dataclass(frozen=True, eq=False)
class Analysis:
    """The model's reading of one document. Nothing in it depends on the threshold.

    Rows count scored paragraphs: row `r` is `document.paragraphs[document.scored[r]]`,
    and boundary `b` lies between rows `b` and `b + 1`.
    """

    document: Document
    model: ModelInfo
    tokens: Tokens  # of the scored paragraphs
    probabilities: Floats  # [boundaries] that the writer changes here
    evidence: Floats  # [boundaries, model.families] log-odds lost when that family is muted
    style: Floats  # [rows, dimensions] a passage's style is the sum of its rows; compare by cosine

    def flags(self, threshold: float | None = None) -> Bools:
        """[boundaries] Whether each probability reaches the threshold, by default the model's own."""
        return self.probabilities >= (self.model.threshold if threshold is None else threshold)
