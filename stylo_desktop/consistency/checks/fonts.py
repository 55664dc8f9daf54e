"""Body text of a Word file that is set in another font or size than the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from stylo_desktop.consistency.findings import Finding, Use
from stylo_desktop.consistency.scope import Scope
from stylo_desktop.core.document import Kind

_FEWEST_WORDS = 15


def check(scope: Scope) -> Iterator[Finding]:
    """A paragraph is compared with those of its own style, or with all the body if few share that."""
    styles: dict[str, list[Use]] = defaultdict(list)
    for origin, paragraph in scope.paragraphs(Kind.PROSE, Kind.LIST_ITEM):
        if (look := paragraph.look) and paragraph.scored and paragraph.words >= _FEWEST_WORDS:
            font = " ".join(filter(None, (look.face, f"{look.size:g} pt" * bool(look.size)))) or "the usual font"
            opening = len(" ".join(paragraph.text.split(" ", 6)[:6]))
            styles[look.style].append(scope.use(origin, origin + opening, font))
    main = max(styles, key=lambda style: len(styles[style]), default="")
    groups: dict[str, list[Use]] = defaultdict(list)
    for style, uses in styles.items():
        groups[style if len(uses) > 3 else main] += uses
    for style, uses in groups.items():
        usual, count = Counter(use.way for use in uses).most_common(1)[0]
        if count >= 3:
            strays = tuple(sorted((use for use in uses if use.way != usual), key=lambda use: use.span))
            yield Finding("font", style, f"Body text is set otherwise than in {usual}.", strays, (usual,), usual)
