"""Make training documents look as if they came from a genre that the word table never saw.

The table's first dimensions take up the genres of its own corpus. Any other genre leaves something common to all
paragraphs in the rest, and a network that has never met this mistakes it for one writer.
"""

import torch
from torch.nn.functional import pad

from stylo_desktop.network.encoder import CHOICE_CHANNELS
from stylo_desktop.network.tdnn import Inputs

_STRONGEST = 0.001  # squared length per word of what is added to a unit vector: a cosine of 0.06 at 60 words


def in_strange_genres(inputs: Inputs, share: float) -> Inputs:
    """Add one new direction to the word choice of all paragraphs, in that share of the documents."""
    band, document, channel = inputs.band.clone(), inputs.document, CHOICE_CHANNELS - 1
    width, draws = band.shape[1], torch.rand(2, int(document[-1]) + 1).to(band)
    added = (_STRONGEST * draws[0] * (draws[1] < share))[document] * inputs.words.clamp(max=300)

    def ahead(values: torch.Tensor) -> torch.Tensor:
        return pad(values, (0, width - 1), value=0).unfold(0, width, 1)

    together = ahead(document + 1) == document[:, None] + 1
    products = band[..., channel] + together * (added[:, None] * ahead(added)).sqrt()
    band[..., channel] = products * ((1 + added[:, None]) * (1 + ahead(added))).rsqrt()
    return inputs._replace(band=band)
