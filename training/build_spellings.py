"""Derive resources/spellings.txt.gz from VarCon.

A line is a headword and the spellings of one of its inflections, each after a colon with where it is usual: A in
America, B in Britain, and in lower case where it is only accepted. Z marks -ize.
"""

import argparse
import gzip
import re
from collections import Counter
from pathlib import Path

from stylo_desktop.consistency.checks.spelling import SPELLINGS
from stylo_desktop.core.atomic import write_atomically
from stylo_desktop.core.paths import bundled

_RAREST_LEVEL = 70  # in a desk dictionary
# Spellings that VarCon pairs, but that are also different words or differ in use.
_DISTINCT = re.compile(
    r"(?:disc|disk|inquir|enquir|insur|ensur|draft|draught|storey|story|stories|tire|tyre|curb|kerb|analog|dialog|prolog"
    r"|annex|ax$|axe|mom|mum|ass$|asses|arse|ton$|tons|tonne|whisk|learn|burn|spell|spelt|dream|leap|smel|spoil|spil"
    r"|blond|queu|prise|prize|vice|vise|mat$|matt|font|fount|phoney|pedlar|micro|eon|aeon|net$|nett|jail|gaol|coulter)"
)


def spellings_of(line: str) -> dict[str, str]:
    found = {}
    for tags, word in (entry.split(": ") for entry in line.split(" / ")):
        marks = {tag[0]: tag[1:] for tag in tags.split() if tag[0] in "ABZ_" and tag[1:] in ("", ".", "v")}
        where = "".join(key.lower() if how == "v" else key for key, how in marks.items() if key != "_")
        if marks:
            found[word.strip()] = "ab" if "_" in marks else where
    return found


def build_spellings(varcon: Path) -> None:
    rows, uses = [], Counter()
    for cluster in gzip.decompress(varcon.read_bytes()).decode("latin-1").split("\n\n"):
        if head := re.match(r"\s*# (\S+) .*?level (\d+)", cluster):
            for line in re.findall(r"^[^#\n].*", cluster, re.MULTILINE):
                entries, _, usage = line.partition(" #")[0].partition(" |")
                spellings = spellings_of(entries)
                uses.update(spellings.keys() if int(head[2]) <= _RAREST_LEVEL else ())
                plain = all(word.isalpha() and word.islower() and not _DISTINCT.match(word) for word in spellings)
                if len(spellings) > 1 and plain and int(head[2]) <= _RAREST_LEVEL and re.fullmatch(r"( <\w+>)?", usage):
                    rows.append((head[1], spellings))
    lines = [
        " ".join([head, *(f"{word}:{where}" for word, where in spellings.items())])
        for head, spellings in rows
        if all(uses[word] == 1 and len(word) > 3 for word in spellings)
    ]
    write_atomically(bundled(*SPELLINGS), gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{len(lines)} words with several spellings")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("varcon", type=Path, help="varcon.txt.gz")
    build_spellings(parser.parse_args().varcon)
