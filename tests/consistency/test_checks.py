"""Each check on model-written sentences: what it must find, and what only looks like it."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_desktop import check, read
from stylo_desktop.consistency.sheet import Sheet

# A rule, two paragraphs in the usual way, one that strays, and the words marked with their fix.
FOUND = [
    ("spelling", "The forums met. Two forums agreed.", "The other fora did not.", "fora", "forums"),
    ("national-spelling", "The colour of the harbour changed.", "They favored the map.", "favored", "favoured"),
    ("ise-ize", "We organised it and recognised them.", "They prioritize cost.", "prioritize", "prioritise"),
    ("spelling", "The café shut. Another café opened.", "The cafe was full.", "cafe", "café"),
    (
        "compound",
        "Good cooperation needs more cooperation.",
        "Their co-operation ended.",
        "co-operation",
        "cooperation",
    ),
    ("compound", "A long-term plan has a long-term cost.", "It is a long term risk.", "long term", "long-term"),
    ("per-cent", "It rose 5% and then 7%.", "It fell 3 per cent in May.", "3 per cent", "3%"),
    ("thousands", "We had 12,000 and 15,500 visits.", "They had 17000 visits.", "17000", "17,000"),
    ("ranges", "It takes 10–20 days or 3–4 weeks.", "It took 5-6 months.", "5-6", "5–6"),
    ("units", "We walked 5 km and 12 km.", "They walked 7km today.", "7km", "7 km"),
    (
        "dates",
        "It ran from 3 May 2020 to 9 June 2020.",
        "It shut on July 4, 2021 at last.",
        "July 4, 2021",
        "4 July 2021",
    ),
    ("latin-comma", "Use a tool, e.g. a saw, or a pet, e.g. a dog.", "Use a car, e.g., a van.", "e.g.,", "e.g."),
    ("quote-shape", "It’s late and we’re tired.", "They're not tired.", "'", "’"),
]
LONG = "It was a long day for all of those who came to the hall, and for those who stayed at home as well."
QUERIED = [
    ("defined-twice", "The Water Board (WB) met, and the WB agreed.\n\nThe Water Board (WB) then rose."),
    ("defined-differently", "The Water Board (WB) met, and the WB agreed.\n\nThe World Bank (WB) then rose."),
    ("used-before-defined", f"{LONG} The WRB met.\n\n{LONG} The Water Rates Board (WRB) rose."),
    ("never-used", "The Water Rates Board (WRB) met.\n\nIt then rose."),
    ("unclosed", "The board met (in the spring. It then rose.\n\nNothing followed."),
    ("cross-reference", "See Table 1 and Table 3 for costs.\n\nTable 1: Costs\n\nTable 2: Visits"),
    ("heading-case", "# Rising costs\n\n# Next steps\n\n# Main findings\n\n# Final Report\n\nA report."),
    ("list-endings", "We need:\n\n- more staff.\n- more books.\n- more light\n- more seats.\n- more time."),
    ("serial-comma", "We sell pens, ink and paper. We buy tea, milk and bread.\n\nThey like cats, dogs, and birds."),
]
LEFT_ALONE = [
    "A long-term plan has a long-term cost.\n\nIt pays in the long term.",
    "The colour of the harbour changed.\n\nShe wrote, “the color of the harbor is gone for good”.",
    "The colour of the harbour changed.\n\nSet `color` to red, as https://example.org/color says.",
    "The set-up was slow, and the set-up failed.\n\nWe will set up a new one.",
    "We sell pens, ink and paper. We buy tea, milk and bread.\n\nIn May, prices rose, and sales fell.",
]


def markdown(text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.md")).write_text(text, encoding="utf-8")
        return read(path)


def findings_in(text, sheet=None):
    return check(markdown(text), sheet)


@pytest.mark.parametrize(("rule", "usual", "stray", "typed", "fix"), FOUND)
def test_the_stray_form_is_found_with_its_fix(rule, usual, stray, typed, fix):
    assert not findings_in(f"{usual}\n\n{usual}")
    document = markdown(f"{usual}\n\n{usual}\n\n{stray}")
    (finding,) = check(document)
    (use,) = finding.strays(finding.preferred)
    assert finding.rule == rule
    mended = stray[: use.span.start] + use.rewritten[finding.preferred] + stray[use.span.end :]
    assert mended == stray.replace(typed, fix)


@pytest.mark.parametrize(("rule", "text"), QUERIED)
def test_a_fault_is_queried(rule, text):
    assert rule in {finding.rule for finding in findings_in(text, Sheet(checks={rule: True}))}


@pytest.mark.parametrize("text", LEFT_ALONE)
def test_correct_usage_and_other_peoples_words_are_left_alone(text):
    assert [finding.message for finding in findings_in(text)] == []


@given(st.lists(st.sampled_from(FOUND), min_size=1, max_size=5, unique=True), st.randoms(use_true_random=False))
def test_making_the_fixes_settles_the_findings(cases, chance):
    texts = [text for _, usual, stray, *_ in cases for text in (usual, usual, stray)]
    chance.shuffle(texts)
    found = findings_in("\n\n".join(texts))
    fixes = [(use.span, use.rewritten[each.preferred]) for each in found for use in each.strays(each.preferred)]
    assert len(fixes) >= len(cases)
    for span, fix in sorted(fixes, reverse=True):
        texts[span.paragraph] = texts[span.paragraph][: span.start] + fix + texts[span.paragraph][span.end :]
    assert not findings_in("\n\n".join(texts))


@given(st.lists(st.text("aeE.,g “”\"'()-–5%😀İß\n#", max_size=40), min_size=1, max_size=5))
def test_every_place_is_the_text_at_its_span(texts):
    document = markdown("\n\n".join(["A plain start.", *texts]))
    for finding in check(document):
        assert all(use.span.text(document) == use.typed for use in finding.uses)


def test_the_real_reports_known_faults(shared):
    found = check(read(shared / "data/documents/docx/wgig_background_report.docx"))
    typed = {use.typed.lower() for finding in found for use in finding.uses}
    assert {"fora", "forums", "fulfil", "cross border", "co-operation", "nongovernmental", "e.g.,"} <= typed
    assert {"font", "name", "defined-twice"} <= {finding.rule for finding in found}
