"""Read tagged sentences from a CoNLL-U file."""

import gzip
from pathlib import Path

from stylo_desktop.core.tokens import TAGS
from stylo_desktop.text.tokenise import even_out

TaggedSentence = list[tuple[str, str]]  # word, Penn tag


def read_treebank(path: Path) -> list[TaggedSentence]:
    """Return the sentences of a gzipped treebank, with quotes and dashes as the tokeniser gives them."""
    sentences = []
    for block in gzip.decompress(path.read_bytes()).decode().split("\n\n"):
        rows = (line.split("\t") for line in block.split("\n"))
        if sentence := [(even_out(row[1]), row[4] if row[4] in TAGS else "XX") for row in rows if row[0].isdigit()]:
            sentences.append(sentence)
    return sentences
