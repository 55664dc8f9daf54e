"""Tokens, sentences and tags: done once a paragraph and shared by every family of statistics."""

from collections.abc import Sequence

import numpy as np

from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.core.threads import one_thread
from stylo_desktop.core.tokens import Tokens
from stylo_desktop.text.sentences import sentence_openings
from stylo_desktop.text.tagger import load_tagger
from stylo_desktop.text.tokenise import tokenise


@one_thread()
def parse(texts: Sequence[str], task: Task = SILENT) -> Tokens:
    """Parse paragraphs. A paragraph's tokens do not depend on the others."""
    split = tokenise(texts)
    opens_paragraph = np.zeros(len(split.ids) + 1, np.bool_)
    opens_paragraph[split.offsets] = True
    tags = load_tagger().tag(split.types, split.ids, opens_paragraph[:-1], task)
    return Tokens(texts=tuple(texts), tags=tags, opens_sentence=sentence_openings(split), **split._asdict())
