"""One word in two spellings, the document's national spelling, -ise and -ize, Latin plurals and accents."""

import gzip
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from stylo_desktop.consistency.findings import Finding, Use, in_case_of
from stylo_desktop.consistency.scope import NOUNS, Scope, finding
from stylo_desktop.core.paths import bundled

SPELLINGS = ("resources", "spellings.txt.gz")

_PLURALS = """forums/fora formulas/formulae appendixes/appendices curriculums/curricula memorandums/memoranda
    referendums/referenda symposiums/symposia consortiums/consortia stadiums/stadia millenniums/millennia
    syllabuses/syllabi cactuses/cacti funguses/fungi radiuses/radii matrixes/matrices vertexes/vertices
    spectrums/spectra schemas/schemata corpuses/corpora maximums/maxima minimums/minima optimums/optima
    equilibriums/equilibria addendums/addenda bureaus/bureaux plateaus/plateaux nebulas/nebulae larvas/larvae
    moratoriums/moratoria thesauruses/thesauri colloquiums/colloquia compendiums/compendia lemmas/lemmata"""
_ALIKE = """focused/focussed focusing/focussing benefited/benefitted benefiting/benefitting adviser/advisor
    advisers/advisors among/amongst amid/amidst toward/towards afterward/afterwards learned/learnt
    spelled/spelt targeted/targetted biased/biassed"""
_NOUNS_ONLY = {"program": "programme", "programs": "programmes", "license": "licence", "licenses": "licences"}
_NOUNS_ONLY |= {"indexes": "indices"}
_ACCENT_TELLS = {"resume", "resumes", "expose", "rose", "pate", "lame", "sake", "mate", "charge", "grace", "cure"}


class Spelling(NamedTuple):
    head: str  # shared by a word's inflections
    forms: tuple[str, ...]
    regions: tuple[str, ...]  # for each form; see training/build_spellings.py

    def region_of(self, place: int) -> str:
        """A way of "national-spelling" or "ise-ize", if this form belongs to just one."""
        own = self.regions[place]
        if any("Z" in each for each in self.regions) and any("is" in form for form in self.forms):
            return "-ize" if "Z" in own or own == "A" else "-ise"
        return (
            "British"
            if "B" in own and "a" not in own.lower()
            else "American"
            if "A" in own and "b" not in own.lower()
            else ""
        )

    def form_for(self, way: str) -> str | None:
        wanted = {"British": "B", "American": "A", "-ise": "B", "-ize": "Z"}[way]
        return next((form for form, own in zip(self.forms, self.regions, strict=True) if wanted in own), None)


@cache
def spellings() -> tuple[dict[str, Spelling], dict[str, Spelling]]:
    """By each of their forms; and by head, the first of its inflections."""
    rows = []
    for line in gzip.decompress(bundled(*SPELLINGS).read_bytes()).decode().splitlines():
        head, *entries = line.split()
        forms, regions = zip(*(entry.split(":") for entry in entries), strict=True)
        rows.append(Spelling(head, forms, regions))
    pairs = [*(pair.split("/") for pair in (_PLURALS + " " + _ALIKE).split()), *map(list, _NOUNS_ONLY.items())]
    rows += [
        Spelling(pair[0].removesuffix("s") if pair[0] in _NOUNS_ONLY else pair[0], tuple(pair), ("", ""))
        for pair in pairs
    ]
    return {form: row for row in rows for form in row.forms}, {row.head: row for row in reversed(rows)}


def check(scope: Scope) -> Iterator[Finding]:
    by_form, by_head = spellings()
    listed = {
        by_form[form.lower()].head: form.lower()
        for form in scope.sheet.words.get("spelling", ())
        if form.lower() in by_form
    }
    words: dict[str, list[tuple[int, Spelling]]] = defaultdict(list)
    for form in sorted(scope.index.keys() & by_form.keys()):
        row = by_form[form]
        for word in scope.index[form]:
            if not scope.is_name(word) and (row.forms[0] not in _NOUNS_ONLY or scope.tags[word] in NOUNS):
                words[row.head].append((word, row))
    regions = Counter(row.region_of(row.forms.index(scope.lower[word])) for own in words.values() for word, row in own)
    usual = {
        scope.sheet.style.get(rule) or max(ways, key=regions.__getitem__)
        for rule, ways in (("national-spelling", ("British", "American")), ("ise-ize", ("-ise", "-ize")))
    }
    regional: dict[str, list[Use]] = defaultdict(list)
    for head, own in words.items():
        first = by_head[head]
        places = [row.forms.index(scope.lower[word]) for word, row in own]
        if (len(set(places)) > 1 or head in listed) and all(len(row.forms) == len(first.forms) for _, row in own):
            chosen = (
                first.forms[by_form[listed[head]].forms.index(listed[head]) % len(first.forms)]
                if head in listed
                else None
            )
            yield _one_word(scope, first, own, chosen, usual)
            continue
        for (word, row), place in zip(own, places, strict=True):
            if way := row.region_of(place):
                ways = ("-ise", "-ize") if way[0] == "-" else ("British", "American")
                forms = {each: in_case_of(scope.words[word], new) for each in ways if (new := row.form_for(each))}
                regional[ways[0]].append(scope.use_of(word, word, way, forms))
    for rule, first_way, message in (
        ("national-spelling", "British", "British and American spellings are mixed."),
        ("ise-ize", "-ise", "Words end both in -ise and in -ize."),
    ):
        found = scope.style(rule, message, regional[first_way], safe=True)
        # The words that have findings of their own count towards the majority too.
        way = next(each for each in usual if (each[0] == "-") == (first_way[0] == "-"))
        overruled = found.preferred != way and found.uses
        yield (
            replace(found, ways=tuple(dict.fromkeys((*found.ways, way))), prescribed=way, safe=bool(found.prescribed))
            if overruled
            else found
        )
    yield from _accents(scope)


def _one_word(
    scope: Scope, first: Spelling, own: list[tuple[int, Spelling]], chosen: str | None, usual: set[str]
) -> Finding:
    uses = []
    for word, row in own:
        forms = {way: in_case_of(scope.words[word], form) for way, form in zip(first.forms, row.forms, strict=True)}
        uses.append(scope.use_of(word, word, first.forms[row.forms.index(scope.lower[word])], forms))
    regions = {form: first.region_of(place) for place, form in enumerate(first.forms)}
    foreign = {form for form, region in regions.items() if region and region not in usual}
    if not chosen and any(
        region and region not in usual and _is_prescribed(scope, region) for region in regions.values()
    ):
        chosen = next((form for form in first.forms if form not in foreign), None)
    found = finding(
        "spelling", first.head, "One word is spelt in two ways.", uses, chosen, safe=first.forms[0] not in _NOUNS_ONLY
    )
    found = replace(found, ways=tuple(sorted(found.ways, key=foreign.__contains__)))
    if found.preferred in foreign and not chosen:
        note = f" The commoner is {regions[found.preferred or '']}, unlike most of the document."
        return replace(found, message=found.message + note, safe=False)
    return found


def _is_prescribed(scope: Scope, region: str) -> bool:
    return ("ise-ize" if region[0] == "-" else "national-spelling") in scope.sheet.style


def _accents(scope: Scope) -> Iterator[Finding]:
    def bare(word: str) -> str:
        return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))

    listed = {bare(form.lower()): form.lower() for form in scope.sheet.words.get("spelling", ())}
    groups = defaultdict(set)
    for word in (*scope.index, *listed.values()):
        if not word.isascii() and len(word) > 3 and (plain := bare(word)).isascii() and plain not in _ACCENT_TELLS:
            groups[plain].add(word)
    for plain, accented in groups.items():
        forms = sorted({plain, *accented}, reverse=True)
        uses = [
            scope.use_of(word, word, form, {way: in_case_of(scope.words[word], way) for way in forms})
            for form in forms
            for word in scope.index.get(form, ())
        ]
        if plain not in scope.function_words:
            yield finding(
                "spelling", plain, "One word is written with and without its accent.", uses, listed.get(plain)
            )
