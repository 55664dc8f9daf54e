"""Run every check. They use the tagger, but no voice model."""

from collections.abc import Callable, Iterator

from stylo_desktop.consistency.checks import (
    abbreviations,
    capitals,
    compounds,
    figures,
    fonts,
    lists,
    names,
    numbers,
    punctuation,
    serial_comma,
    spelling,
    terms,
)
from stylo_desktop.consistency.findings import Finding
from stylo_desktop.consistency.rules import RULES
from stylo_desktop.consistency.scope import Scope, is_checked
from stylo_desktop.consistency.sheet import NO_SHEET, Sheet
from stylo_desktop.core.document import Document
from stylo_desktop.core.task import SILENT, Task
from stylo_desktop.text.parse import parse

_MODULES = (terms, names, spelling, compounds, figures, abbreviations, capitals, numbers, punctuation, serial_comma)
CHECKS: tuple[Callable[[Scope], Iterator[Finding]], ...] = tuple(each.check for each in (*_MODULES, lists, fonts))


def survey(document: Document, sheet: Sheet = NO_SHEET, task: Task = SILENT) -> list[Finding]:
    """What the checks looked at, with the choices that the document makes without exception."""
    tokens = parse([each.text if is_checked(each) else "" for each in document.paragraphs], task.part(0, 0.4))
    scope, found = Scope(document, tokens, sheet), list[Finding]()
    for done, each in enumerate(CHECKS if scope.words else ()):
        task.report("Checking consistency", 0.4 + 0.6 * done / len(CHECKS))
        found += [finding for finding in each(scope) if finding.uses and sheet.wants(finding.rule)]
    order = {rule: place for place, rule in enumerate(RULES)}
    return sorted(found, key=lambda each: (order[each.rule], not each.is_clear, -len(each.uses), each.uses[0].span))


def check(document: Document, sheet: Sheet | None = None, task: Task = SILENT) -> list[Finding]:
    """Return what is written two ways, or against the house style, the most useful first."""
    return [each for each in survey(document, sheet or NO_SHEET, task) if each.strays(each.preferred)]
