"""Which documents the whole-document stage learns from, and how often it sees each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylo_desktop.corpus.corpus import shelf_of
from stylo_desktop.training.examples import Example, Material
from stylo_desktop.training.recipe import Recipe
from stylo_desktop.voices.blocks import depths_of

_OUTLINES = ((9, 0.55), (1, 0.2), (0, 0.25))  # a book's deepest heading level kept, and how often: whole, flat, none


def whole_examples(taught: Material, recipe: Recipe, same_topic: bool) -> list[tuple[Example, float]]:
    """Each example with its weight. With `same_topic`, the short labelled documents have gone to that rule alone."""
    # Other seeds than the paragraph network's, which knows its own documents too well.
    composed = taught.composed(recipe.composed_documents, recipe.seed + 1)
    joined = taught.joined(recipe.composed_documents // 2, recipe.seed + 1)
    groups = (
        (_in_each_outline(taught.books), recipe.book_share),
        ([(example, 1.0) for example in composed], 1 - recipe.book_share - recipe.joined_share),
        ([(example, 1.0) for example in joined], recipe.joined_share),
        ([(example, 1.0) for example in ([] if same_topic else taught.short)], recipe.labelled_share),
    )
    totals = [sum(weight for _, weight in group) for group, _ in groups]
    return [
        (example, share * weight / total * _rarity(example))
        for (group, share), total in zip(groups, totals, strict=True)
        for example, weight in group
    ]


def headed_books(books: Sequence[Example]) -> list[tuple[Example, float]]:
    """Those outlines of the books that have headings, weighed as the networks saw them."""
    return [(book, weight * _rarity(book)) for book, weight in _in_each_outline(books) if any(book.document.levels)]


def _in_each_outline(books: Sequence[Example]) -> list[tuple[Example, float]]:
    volumes = Counter(book.document.source for book in books)
    works = Counter(map(shelf_of, volumes))
    return [
        (
            Example(
                replace(book.document, levels=tuple(np.minimum(book.document.levels, deepest).tolist())), book.rows
            ),
            share * (volumes[book.document.source] * works[shelf_of(book.document.source)]) ** -0.5,
        )
        for book in books
        for deepest, share in _OUTLINES
    ]


def _rarity(example: Example) -> float:
    """Most writers change at the top headings. Seen as often as they occur, those teach "a chapter is a change"."""
    document = example.document
    if not any(document.levels):
        return 1
    depths = depths_of(np.array(document.levels))
    if any(change and depth != 1 for change, depth in zip(document.changes, depths, strict=False)):
        return 3
    return 0.7 if any(document.changes) else 1.5


def work_of(example: Example) -> str:
    """A book's own source, also for a document that was composed from its chapters."""
    return "/".join(example.document.source.split("/")[:2])


def folds_of(examples: Sequence[Example], networks: int) -> dict[str, int]:
    """The network of a committee that never sees each real work, so that every one of them can calibrate it."""
    works = sorted({(each.document.kind, work_of(each)) for each in examples if each.document.is_book})
    return {work: place % networks for place, (_, work) in enumerate(works)} if networks > 1 else {}
