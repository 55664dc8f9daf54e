"""Turn a document's choices into a house style."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from stylo_desktop.consistency.findings import Finding
from stylo_desktop.consistency.rules import RULES
from stylo_desktop.consistency.sheet import NO_SHEET, Sheet

_FEWEST_USES = 3  # from which a choice is learnt


def clear_choices(findings: Iterable[Finding]) -> list[tuple[Finding, str]]:
    """What the document itself settles."""
    return [
        (each, each.preferred)
        for each in findings
        if each.preferred and each.is_clear and len(each.uses) >= _FEWEST_USES
    ]


def sheet_with(choices: Iterable[tuple[Finding, str]], sheet: Sheet = NO_SHEET) -> Sheet:
    """Add to a sheet the way chosen for each finding; a later choice replaces an earlier."""
    style, words = dict(sheet.style), defaultdict[str, list[str]](list, {k: list(v) for k, v in sheet.words.items()})
    for finding, way in choices:
        if RULES[finding.rule].ways:
            style[finding.rule] = way
        elif RULES[finding.rule].lists_words:
            words[finding.rule] = [form for form in words[finding.rule] if form not in finding.ways] + [way]
    return replace(sheet, style=style, words={rule: tuple(forms) for rule, forms in words.items()})
