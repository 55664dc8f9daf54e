"""Markdown, reStructuredText, LaTeX, HTML and EPUB: markup is not style."""

import pytest

from stylo_desktop.core.errors import ReadError
from tests.formats.builders import FIRST, PROSE, SECOND, THIRD, epub, outline, scored

SENTENCE = "The first report, in the minutes, puts X at 5% of the fees & dues."
SOURCES = {
    "md": f"""---
title: Harbour
---
# Findings {{#top}}

The *first* report [@abel2004; @doi:10.1/x],[^1] in [the minutes](minutes.html),
puts $x_1^2$ at 5% of the `fees` &amp; dues.<!-- unsure -->

> {FIRST}

- {SECOND}

```
total = 1
```

[^1]: {THIRD}
""",
    "rst": f"""Findings
========

.. unsure

The *first* report [Abel04]_, [1]_ in :ref:`the minutes <minutes>`,
puts :math:`x_1^2` at 5% of the ``fees`` & dues.

    {FIRST}

- {SECOND}

.. code-block:: python
   :caption: Sum

   total = 1

.. [1] {THIRD}
""",
    "tex": rf"""\documentclass{{article}}\usepackage{{x}}\newcommand{{\fees}}{{fees}}
\begin{{document}}\section*{{Findings}}\label{{top}}
The \emph{{first}} report~\cite[p.~2]{{abel}},\footnote{{{THIRD}}} in \href{{a%20b}}{{the minutes}},% unsure
% very unsure
\index{{minutes!the}} puts $x_1^2$ at 5\% of the \fees{{}} \& dues.
\begin{{quote}}{FIRST}\end{{quote}}
\begin{{itemize}}\item {SECOND.replace("é", chr(92) + "'e").replace("—", "---").replace("“", "``")}\end{{itemize}}
\begin{{verbatim}}total = 1\end{{verbatim}}
\end{{document}}Left over.""",
    "html": f"""<title>Harbour</title><script>var a = "<p>";</script><h1>Findings<a class="headerlink">¶</a></h1>
<p>The <em>first</em> report,<sup><a href="#n1">[a]</a></sup> in <a href="minutes.html">the minutes</a>,
puts <math><mi>x</mi></math> at 5% of the <del>old </del>fees &amp; dues.<span hidden>Unsure</span><!-- very -->
<blockquote><p>{FIRST}</p></blockquote><ul><li>{SECOND}</ul><pre>total = 1</pre></body></html>
<div class="footnotes"><ol><li>{THIRD}</ol></div>""",
}


@pytest.mark.parametrize("extension", SOURCES)
def test_markup_leaves_only_the_words(opened, extension):
    assert outline(opened(f"a.{extension}", SOURCES[extension])) == [
        ("heading", "Findings"),
        ("prose", SENTENCE),
        ("quotation", FIRST),
        ("list_item", SECOND),
        ("code", "total = 1"),
        ("note", THIRD),
    ]


def test_prices_and_addresses_are_not_markdown_maths_or_citations(opened):
    text = "It costs $5 a day or $20 a week, so write to clerk@harbour2020.example for a pass."
    assert scored(opened("a.md", text)) == [text]


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("a.tex", "\\input{../other}"),
        ("a.rst", ".. include:: {other}\n\n.. raw:: html\n   :file: {other}\n\n.. csv-table::\n   :file: {other}"),
    ],
)
def test_includes_are_announced_and_not_followed(opened, save, name, markup):
    other = save("other.tex", "Private words.")
    document = opened(name, f"{FIRST}\n\n" + markup.replace("{other}", str(other) if "rst" in name else "{other}"))
    assert "Private" not in str(document.paragraphs)
    assert "not read" in document.notices[0]


def test_prose_in_an_unknown_directive_is_scored(opened):
    assert scored(opened("a.rst", f"{FIRST}\n\n.. seealso::\n\n   {SECOND}\n")) == [FIRST, SECOND]


def test_a_float_or_a_formula_does_not_break_a_latex_paragraph(opened):
    figure = "\n\\begin{figure}[h]\\includegraphics{a.png}\n\n\\caption{The quay}\\end{figure}\n"
    source = FIRST[:56] + figure + FIRST[56:] + " So\n\\begin{equation}a=b.\\end{equation}\nIt holds."
    assert outline(opened("a.tex", source)) == [("prose", FIRST + " So X. It holds."), ("caption", "The quay")]


def test_unfinished_latex_is_refused_with_its_line(opened):
    with pytest.raises(ReadError, match="missing after line 3"):
        opened("a.tex", f"{FIRST}\n\n\\footnote{{{SECOND}")


def test_navigation_is_set_aside_and_double_breaks_part_paragraphs(opened):
    page = (
        f"<nav>{THIRD}</nav><div>{THIRD} Subscribe.</div><main>{FIRST}<br>\n<br>{SECOND}<p><a href=x>{THIRD}</a></main>"
    )
    assert scored(opened("a.html", page)) == [FIRST, SECOND]


def test_a_book_is_read_in_the_order_of_its_spine(opened):
    pages = {"nav.xhtml": f"<p>{THIRD}</p>", "z 1.xhtml": f'<p><a id="x"/>{FIRST}</p><p>{SECOND}</p>'}
    assert scored(opened("a.epub", epub(pages | {"a.xhtml": f"<p>{THIRD}</p>"}))) == PROSE


def test_a_book_with_drm_is_refused(opened):
    lock = {"META-INF/encryption.xml": '<encryption><CipherReference URI="book/a.xhtml"/></encryption>'}
    with pytest.raises(ReadError, match="DRM"):
        opened("a.epub", epub({"a.xhtml": FIRST}, lock))
