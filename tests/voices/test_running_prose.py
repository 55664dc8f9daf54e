import pytest

from stylo_desktop import analyse, find_voices, read
from tests.review.desks import SAMPLE

ONE_VOICE = SAMPLE[: SAMPLE.index("## 3")]
ITEMS = (
    "Procurement of replacement shelving units in accordance with the framework agreement;",
    "Implementation of the revised lone-working procedure at all designated service points;",
    "Reconciliation of energy expenditure against the approved supplementary revenue estimate.",
)
INTRUSIONS = {
    "list": "\n".join(f"- {item}" for item in ITEMS),
    "quotation": "“It is hereby resolved that the premises shall remain open until such hour as may be determined.”",
    "sign-off": "Yours faithfully, the undersigned members of the working party on opening hours and access",
    "names": "Director of Finance and Corporate Services, Department for Libraries and Archives; Harbour Ward.",
    "glossary": "## Annex B: Glossary\n\n" + "\n\n".join(f"Term {n} is defined as: {t}" for n, t in enumerate(ITEMS)),
}


def analysed(path, text):
    path.write_text(text, encoding="utf-8")
    return analyse(read(path))


@pytest.mark.parametrize("kind", INTRUSIONS)
def test_what_is_not_running_prose_makes_no_voice_and_moves_no_seam(tmp_path, kind):
    plain, mixed = analysed(tmp_path / "a.md", ONE_VOICE), analysed(tmp_path / "b.md", ONE_VOICE + INTRUSIONS[kind])
    own = len(plain.probabilities)
    assert len(mixed.probabilities) > own and not mixed.probabilities[own:].any()
    assert mixed.probabilities[:own] == pytest.approx(plain.probabilities, abs=1e-4)
    assert not find_voices(mixed, mixed.flags()).any()


def test_a_seam_beside_a_list_stands_at_the_heading(tmp_path):
    heading = "### 3.1 Expenditure in the period\n\n"
    analysis = analysed(tmp_path / "a.md", SAMPLE.replace(heading, f"{heading}{INTRUSIONS['list']}\n\n"))
    assert analysis.flags()[analysis.tokens.texts.index(ITEMS[0]) - 1]


def test_a_document_of_lists_is_still_read(tmp_path):
    assert analysed(tmp_path / "a.md", INTRUSIONS["list"]).probabilities.all()


def test_the_names_and_glossary_of_a_real_report_are_no_voice(shared):
    analysis = analyse(read(shared / "data/documents/docx/wgig_background_report.docx"))
    annex = next(section for section in analysis.document.outline if section.title == "Annex")
    assert not analysis.probabilities[annex.rows.start - 1 :].any()
