"""Traits of real files that readers are known to trip on."""

import json
import subprocess
import sys
from itertools import pairwise

import pytest

from stylo_desktop import read
from stylo_desktop.analysis.citing import Citer
from stylo_desktop.cli.main import main
from stylo_desktop.core.document import Span
from stylo_desktop.core.errors import ReadError
from stylo_desktop.corpus.recognise import read_corpus
from tests.formats.builders import FIRST, PROSE, SECOND, THIRD, docx, paragraph, pdf, run, scored, zipped

A = "The pilots said that the channel had silted up again since the spring"


def test_the_shared_cases_are_read_rightly(shared):
    subprocess.run([sys.executable, shared / "bench/faults.py", shared / "data/faults"], check=True)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f'{A} {{{{< q-cite "Old" "1921" >}}}}.', [f"{A}."]),
        (f"{{% include note.html\n  text='{A}' %}}\n{A}, says {{{{ site.name }}}}.", [f"{A}, says X."]),
        (f"{{% highlight python %}}\n{A}\n{{% endhighlight %}}\n\n{A}.", [f"{A}."]),
        (f"(sec-a)=\n# Title\n\n% {A} once\n\n```{{warning}}\n:class: wide\n{A}.\n```", [f"{A}."]),
        (f":::{{note}}\n:name: a\n{A} ({{numref}}`fig-a`, {{term}}`silt`).\n:::", [f"{A} (X, silt)."]),
        (f'!!! warning "{A}"\n    {A}.', [f"{A}."]),
        (f"> [!WARNING]\n> {A}.\n>\n> {A}!\n\n> {A}?", [f"{A}.", f"{A}!"]),
        (f"\n---\n\ntitle: {A}\n---\n{A} `r n` times, as in \\@ref(fig:a).", [f"{A} X times, as in X."]),
        (f"<details>\n<summary>More</summary>\n*{A}*.\n</details>", [f"{A}."]),
        (f"{A}, at $5 to 10$ or $20-$30 where $2x$ is known.", [f"{A}, at $5 to 10$ or $20-$30 where X is known."]),
    ],
)
def test_markdown(save, markup, expected):
    assert scored(read(save("a.Rmd", markup.encode()))) == expected


@pytest.mark.parametrize(
    ("preamble", "body", "expected"),
    [
        (
            r"\def\be{\begin{equation}}\let\ee\relax\def\ee{\end{equation}}",
            rf"{A} \be x=1 \ee today.",
            [f"{A} X today."],
        ),
        (r"\newcommand{\both}[2][or]{#2 #1 #2}", rf"{A}, \both{{more}}.", [f"{A}, more or more."]),
        (r"\newif\ifdraft\drafttrue", rf"\ifdraft {A}.\else \ifx a\fi {A}?\fi", [f"{A}."]),
        ("", rf"\iffalse {A}?\else {A}.\fi", [f"{A}."]),
        (rf"\abstract{{{A}.}}", f"{A}!", [f"{A}.", f"{A}!"]),
        ("", rf"{A} \begin{{Unknown}} a^2 = \frac12 \end{{Unknown}} today.", [f"{A} X today."]),
        ("", rf"{A}, \tip{{red}}{{or so}} \texorpdfstring{{we}}{{they}} hear.", [f"{A}, or so we hear."]),
        (
            r"\newacronym{hb}{HB}{board}",
            rf"{A}, by \SI{{3}}{{\kilo\metre}}, say \glspl{{hb}}.",
            [f"{A}, by 3 km, say HBs."],
        ),
        (r"\def\loop{\loop\loop}", rf"{A}.", [f"{A}."]),
    ],
)
def test_latex(save, preamble, body, expected):
    assert (
        scored(read(save("a.tex", f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}".encode()))) == expected
    )


def test_macros_that_multiply_are_refused(save):
    names = "abcdefghijk"
    macros = "".join(rf"\def\x{one}{{" + rf"\x{two}" * 9 + "}" for one, two in pairwise(names))
    with pytest.raises(ReadError, match="without end"):
        read(save("a.tex", (macros + r"\xa").encode()))


def test_a_main_file_opens_only_its_own_chapters_and_each_once(tmp_path):
    (tmp_path / "book/parts").mkdir(parents=True)
    main_file = r"\input{one}" + "\n\n" + r"\include{parts/two.tex}\input{../secret}\input{notes.txt}\input{main}"
    files = {"book/main.tex": main_file, "book/one.tex": FIRST, "book/parts/two.tex": THIRD, "secret.tex": SECOND}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    for path in (tmp_path / "book/main.tex", tmp_path / "book"):
        document = read(path)
        assert scored(document) == [FIRST, THIRD]
        assert "one.tex, two.tex" in " ".join(document.notices) and "../secret" in " ".join(document.notices)


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        ("iso-8859-1", "cp1252"),
        ("windows-1252", "utf-8"),
        ("utf-8", "cp1252"),
        ("utf-8", "utf-16"),
        ("macintosh", "mac_roman"),
    ],
)
def test_a_pages_charset(save, declared, encoding):
    assert scored(read(save("a.html", f'<meta charset="{declared}"><p>{SECOND}'.encode(encoding)))) == [SECOND]


def test_utf_16_without_its_mark_is_named(save):
    with pytest.raises(ReadError, match="UTF-16"):
        read(save("a.txt", SECOND.encode("utf-16-be")))


@pytest.mark.parametrize("opening", ["<p><font size=2>", "<li><b><i>", "<font>"])
def test_tags_left_open(save, opening):
    page = f"{opening}{FIRST}<br><br>" * 3000
    assert len(read(save("a.html", page.encode())).paragraphs) == 3000


def test_runs_in_a_symbol_font_in_word_and_rtf(save):
    word = docx(paragraph(run(f"{A} by 40 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("m.")))
    rtf = (
        r"{\rtf1{\fonttbl{\f0 Times;}{\f1\fcharset2 Symbol;}}"
        + A
        + r" by 40 {\f1 m}m {\object{\*\objclass Equation.3}{\result y}}}"
    )
    assert scored(read(save("a.docx", word))) == [f"{A} by 40 µm."]
    assert scored(read(save("a.rtf", rtf.encode()))) == [f"{A} by 40 µm X"]


def test_a_drop_cap_in_a_pdf(save):
    lines = [
        (80, 100, "he pilots said that the channel had silted up"),
        (80, 112, "again since the spring, and that the board had"),
    ]
    lines += [
        (80, 124, "been told so more than once by all who use it,"),
        (50, 136, "and by the owners of the ferries too."),
    ]
    (text,) = scored(read(save("a.pdf", pdf([[(50, 124, "T", 46), *lines]]))))
    assert text.startswith(f"{A}, and that") and text.endswith("too.")


def test_heading_levels_come_from_numbers_and_sizes(save):
    def heading(text, size):
        return paragraph(run(text, f'<w:b/><w:sz w:val="{size}"/>')) + paragraph(FIRST)

    by_size = [("Report", 48), ("Ports", 32), ("Berths", 24), ("Ferries", 32), ("Fares", 24), ("143.", 24)]
    by_number = [("1 Ports", 24), ("1.1 Berths", 24), ("1.1.1 Depth", 24), ("2 Ferries", 24)]
    for headings, levels in ((by_size, [1, 1, 2, 1, 2]), (by_number, [1, 2, 3, 1])):
        document = read(save("a.docx", docx("".join(heading(*each) for each in headings))))
        assert [section.level for section in document.outline] == levels


def test_text_stays_as_typed_and_can_be_cited(save):
    levels = '<w:lvl w:ilvl="0"><w:start w:val="4"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1."/></w:lvl>'
    numbering = f'<w:abstractNum w:abstractNumId="1">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>'
    body = paragraph("Ports", '<w:outlineLvl w:val="0"/><w:numPr><w:numId w:val="2"/></w:numPr>')
    body += paragraph("Berths", '<w:outlineLvl w:val="1"/>') + paragraph(f"143. {A} [12], alas.") + paragraph(THIRD)
    document = read(save("a.docx", docx(body, numbering=numbering)))
    typed = document.paragraphs[2]
    assert (typed.text, typed.prose) == (f"143. {A} [12], alas.", f"{A}, alas.")
    assert Span.of_prose(document, 2, len(A) - 6, len(A) + 6).text(document) == "spring [12], alas"
    assert [str(Citer(document).cite(at)) for at in (2, 3)] == [
        "IV. Ports › Berths, § 143",
        "IV. Ports › Berths, paragraph 2",
    ]
    assert (
        str(Citer(read(save("a.pdf", pdf([[(50, 99, "One.")], [(50, 300, f"{A}.")]])))).cite(1))
        == "paragraph 2, page 2"
    )


def test_a_refusal_gives_the_cause(save):
    with pytest.raises(ReadError, match="embedded from another file"):
        read(save("a.docx", docx("<w:altChunk/>")))
    with pytest.raises(ReadError, match="paragraphs in one document"):
        read(save("a.odt", zipped({"content.xml": "<text:p>a</text:p>" * 500_001})))


def test_pan_takes_subfolders_and_authors_match_in_any_form(tmp_path):
    (tmp_path / "in/hard").mkdir(parents=True)
    (tmp_path / "in/hard/problem-1.txt").write_text("\n".join(PROSE), encoding="utf-8")
    assert main(["pan", "-i", str(tmp_path / "in"), "-o", str(tmp_path / "out")]) == 0
    assert len(json.loads((tmp_path / "out/hard/solution-problem-1.json").read_text())["changes"]) == 2
    (tmp_path / "a.jsonl").write_text(json.dumps({"paragraphs": PROSE, "authors": ["Zoë K", " ZOE\u0308  k", "Zoe K"]}))
    assert read_corpus([tmp_path / "a.jsonl"]).documents[0].changes == (False, True)
