"""Names that differ by a plural or by one letter."""

from collections import defaultdict
from collections.abc import Iterator

from stylo_desktop.consistency.checks.capitals import capitalised_runs
from stylo_desktop.consistency.checks.spelling import spellings
from stylo_desktop.consistency.findings import Finding
from stylo_desktop.consistency.scope import Scope, finding
from stylo_desktop.features.thesis.lengths import is_english_word

_SHORTEST = 6  # letters; shorter names differ by one all the time
_LONGEST = 24


def check(scope: Scope) -> Iterator[Finding]:
    runs, listed = list(capitalised_runs(scope)), scope.sheet.words.get("name", ())
    yield from _plurals(scope, runs, listed)
    places: dict[str, list[int]] = defaultdict(list, {name: [] for name in listed if " " not in name})
    for word in (word for first, last in runs for word in range(first, last + 1)):
        if _SHORTEST <= len(name := scope.words[word]) <= _LONGEST and name[1:].islower():
            places[name].append(word)
    near = defaultdict(set)
    for name in places:
        # A difference at either end is mostly another word: America and American, Ireland and Iceland.
        for rest in (name, *(name[:at] + name[at + 1 :] for at in range(2, len(name) - 1))):
            near[rest].add(name)
    for pair in sorted({tuple(sorted(names)) for names in near.values() if len(names) == 2}):
        rare, common = sorted(pair, key=lambda name: (name in listed, len(places[name])))
        if common in listed or _is_a_slip(scope, places[rare], places[common]):
            uses = [
                scope.use_of(word, word, name, {each: each for each in pair}) for name in pair for word in places[name]
            ]
            yield finding(
                "name", pair[0], "Two names differ by one letter.", uses, common if common in listed else None
            )


def _is_a_slip(scope: Scope, rare: list[int], common: list[int]) -> bool:
    """It is in the same company as the other, or else far rarer."""
    one, other = scope.lower[rare[0]], scope.lower[common[0]]
    if one in scope.in_lower_case or one in spellings()[0] or not (one + other).isascii():
        return False

    def company(words: list[int]) -> set[str]:
        near = [each for word in words for each in (word - bool(scope.before(word)), word + bool(scope.after(word)))]
        return (
            {scope.lower[each] for each in near if scope.words[each][0].isupper()} - {one, other} - scope.function_words
        )

    return bool(company(rare) & company(common)) or (len(common) >= 3 * len(rare) and not is_english_word(one))


def _plurals(scope: Scope, runs: list[tuple[int, int]], listed: tuple[str, ...]) -> Iterator[Finding]:
    """The last word may rightly be either."""

    def key(words: list[str]) -> str:
        return f"{words[-2].lower().removesuffix('s')} {words[-1].lower()}"

    groups, chosen = defaultdict(list), {key(name.split()): name for name in listed if " " in name}
    for first, last in runs:
        for word in range(first, last):
            if scope.words[word].istitle() and scope.words[word + 1].istitle():
                groups[key(scope.words[word : word + 2])].append(word)
    for name, words in groups.items():
        if len({scope.words[word] for word in words}) > 1 or name in chosen:
            before = {scope.words[word - 1] if scope.before(word) else "" for word in words}
            lead = int(len(before) == 1 and min(before).istitle() and min(before).lower() not in scope.function_words)
            forms = {typed: typed for word in words if (typed := " ".join(scope.words[word - lead : word + 2]))}
            wanted = " ".join([*min(forms).split()[:lead], *chosen[name].split()[-2:]]) if name in chosen else None
            forms |= {wanted: wanted} if wanted else {}
            uses = [scope.use_of(w - lead, w + 1, " ".join(scope.words[w - lead : w + 2]), forms) for w in words]
            yield finding("name", name, "One name is written with and without a plural.", uses, wanted)
