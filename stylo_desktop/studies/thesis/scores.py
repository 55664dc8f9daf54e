"""The figures of a rerun, beside those that the thesis reports on the RISKS digests."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylo_desktop.core.arrays import Floats
from stylo_desktop.features.thesis import FAMILIES
from stylo_desktop.studies.thesis.experiment import TDNN_SIZES, DigestSplit, Result, tdnn_name

_RESAMPLES = 1000
_THESIS_EXPERTS = (0.1770, 0.1763, 0.1814, 0.1638, 0.1725, 0.1664, 0.1779, 0.1803, 0.1781, 0.1798)  # table 5.8
_THESIS_SIZES = (0.1496, 0.1515, 0.1497, 0.15, 0.151, 0.1495, 0.1506, 0.1501, 0.1499, 0.1501, 0.1501, 0.1504, 0.1619)
THESIS_MSE = {
    **{"never": 0.2359, "constant": 0.1801, "random": 0.37, "perceptron": 0.181, "tdnn_all": 0.1804},
    **{"committee_full_frozen": 0.1774, "committee_best_frozen": 0.168, "committee_best_unfrozen": 0.1584},
    **{"tdnn_richness": 0.1806, "tdnn_syllables": 0.1739},
    **{f"expert_{family.name}": mse for family, mse in zip(FAMILIES, _THESIS_EXPERTS, strict=True)},
    **dict(zip(map(tdnn_name, TDNN_SIZES), _THESIS_SIZES, strict=True)),
}


def thesis_skill(name: str) -> float | None:
    return 1 - THESIS_MSE[name] / THESIS_MSE["constant"] if name in THESIS_MSE else None


@dataclass(frozen=True, eq=False)
class Scores:
    split: DigestSplit
    results: Mapping[str, Result]

    def mse(self, name: str) -> float:
        return float(self._errors(name).mean())

    def skill(self, name: str) -> float:
        """Brier skill: the share of the best constant's squared error that a model removes."""
        return 1 - self.mse(name) / self.mse("constant")

    def gain(self, name: str, over: str = "constant") -> tuple[float, float]:
        """A 95% interval for one model's skill less another's, from resampling the test digests."""
        one, other, constant = (
            self._resamples @ np.bincount(self.split.block, self._errors(each)) for each in (name, over, "constant")
        )
        low, high = np.quantile((other - one) / constant, (0.025, 0.975))
        return float(low), float(high)

    def beats(self, name: str, other: str) -> bool:
        return self.gain(name, other)[0] > 0

    def _errors(self, name: str) -> Floats:
        errors: Floats = (self.results[name].probabilities.astype(np.float64) - self.split.truth) ** 2
        return errors

    @cached_property
    def _resamples(self) -> Floats:
        count = int(self.split.block[-1]) + 1
        return np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), _RESAMPLES).astype(float)
