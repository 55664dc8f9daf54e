"""Link types from the Link Grammar parser, a separate program that may not be installed."""

import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from stylo_desktop.core.errors import StyloError

PROGRAM = "link-parser"
SECONDS_A_SENTENCE = 1
_LONGEST = 1500  # characters; the parser refuses a very long line, and could not finish it anyway

# Only complete parses count, so the parser neither skips words nor falls back on its panic mode.
_OPTIONS = ("-graphics=0", "-links=1", "-null=0", "-panic=0", "-spell=0", "-verbosity=1")
_LINK = re.compile(r" [<>-]-*([A-Z]+)[a-z*]*-*[<>-] ")  # the capitals are the type, the rest its subscript
_FIRST_WORD = re.compile(r"\w")


@dataclass(frozen=True)
class Links:
    counts: Counter[str]
    parsed: int
    sentences: int


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


def count_links(sentences: Sequence[str], seconds: int = SECONDS_A_SENTENCE) -> Links:
    """Count the link types in the best parse of each sentence that has one within the time limit."""
    lines = []
    for sentence in sentences:
        # A line that starts with "!" is a command to the parser, and one with "%" a comment.
        if len(sentence) <= _LONGEST and (word := _FIRST_WORD.search(sentence)):
            lines.append(" ".join(sentence[word.start() :].split()) + "\n")
    try:
        output = subprocess.run(
            [PROGRAM, "en", f"-timeout={seconds}", *_OPTIONS],
            input="".join(lines),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=60 + 5 * seconds * len(lines),
            check=True,
        ).stdout
    except subprocess.SubprocessError as error:
        raise StyloError(f"{PROGRAM} failed; check its English dictionary, or pass --no-links") from error
    counts = Counter(_LINK.findall(output))
    del counts["RW"]  # joins the end of every sentence to the wall
    return Links(counts, output.count("Linkage 1, cost"), len(sentences))
