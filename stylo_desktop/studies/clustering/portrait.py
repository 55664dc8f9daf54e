"""One text's style in plain words, and names that tell files apart."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from stylo_desktop.features.habits.counts import COLUMN, Tally

# Said of a text that has this many in 1,000 words.
_MARKED = (
    ("i", 5, "says “I”"),
    ("we", 8, "says “we”"),
    ("you", 6, "addresses the reader"),
    ("contractions", 4, "uses contractions"),
    ("passives", 22, "has many passive verbs"),
    ("nominalisations", 55, "has many abstract nouns"),
)


def portrait(habits: Tally) -> str:
    length, british = habits.value(COLUMN["sentence_length"]), habits.value(COLUMN["spelling"])
    size = "Short" if length < 16 else "Long" if length > 26 else "Middling"
    traits = [f"{size} sentences ({length:.0f} words)"] if length == length else []
    traits += [words for name, least, words in _MARKED if habits.value(COLUMN[name]) >= least]
    if habits.bases[COLUMN["spelling"]] >= 3:
        traits.append(f"{'British' if british > 70 else 'American' if british < 30 else 'mixed'} spelling")
    return "; ".join(traits) + "."


def told_apart(paths: Sequence[Path]) -> list[str]:
    """Each file's name, after as many of its folders as it takes."""
    depths = dict.fromkeys(paths, 1)
    while True:
        names = {path: "/".join(path.parts[-depth:]) for path, depth in depths.items()}
        uses = Counter(names.values())
        alike = [path for path in depths if uses[names[path]] > 1 and depths[path] < len(path.parts)]
        if not alike:
            return [names[path] for path in paths]
        depths |= {path: depths[path] + 1 for path in alike}
