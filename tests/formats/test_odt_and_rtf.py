import pytest

from stylo_desktop.core.errors import ReadError
from tests.formats.builders import FIRST, SECOND, THIRD, odt, outline

EXPECTED = [
    ("heading", "Costs"),
    ("heading", "Bold title"),
    ("prose", "Kept added text."),
    ("prose", THIRD),
    ("list_item", FIRST),
    ("table", "Total"),
    ("note", "A note."),
]


def test_odt_keeps_comments_deletions_and_notes_out_of_sentences(opened):
    styles = (
        '<style:style style:name="B"><style:text-properties fo:font-weight="bold"/></style:style>'
        '<style:style style:name="H"><style:text-properties text:display="none"/></style:style>'
    )
    body = f"""<text:tracked-changes><text:changed-region><text:deletion><text:p>gone</text:p></text:deletion>
</text:changed-region></text:tracked-changes><text:h text:outline-level="2">Costs</text:h>
<text:p><text:span text:style-name="B">Bold title</text:span></text:p>
<text:p>Kept<office:annotation><text:p>Why?</text:p></office:annotation><text:s/>added<text:span
text:style-name="H">hidden</text:span><draw:frame><draw:text-box><text:p>{THIRD}</text:p></draw:text-box></draw:frame>
text.<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>A note.</text:p></text:note-body>
</text:note></text:p><text:section text:display="none"><text:p>{SECOND}</text:p></text:section>
<text:list><text:list-item><text:p>{FIRST}</text:p></text:list-item></text:list>
<table:table><table:table-row><table:table-cell><text:p>Total</text:p></table:table-cell></table:table-row></table:table>"""
    document = opened("a.odt", odt(body, styles))
    assert outline(document) == EXPECTED
    assert "accepted" in document.notices[0]


def test_an_encrypted_odt_is_refused(opened):
    with pytest.raises(ReadError, match="without a password"):
        opened("a.odt", odt("", manifest="<encryption-data/>"))


def test_rtf_keeps_comments_deletions_and_notes_out_of_sentences(opened):
    source = rf"""{{\rtf1\ansi{{\fonttbl{{\f0 Arial;}}}}{{\stylesheet{{Normal;}}{{\s2\b heading 2;}}}}
{{\info{{\title No}}}}\pard\s2 Costs\par\pard{{\b Bold title}}\par
Kept {{\deleted gone }}{{\revised added}}{{\v hidden}}{{\*\annotation Why?}}{{\pict\bin2 }}{{}}
{{\shp{{\*\shpinst{{\sp{{\sn a}}}}{{\shptxt {THIRD}\par}}}}{{\shprslt {THIRD}}}}}
 {{\field{{\*\fldinst HYPERLINK "x"}}{{\fldrslt text}}}}.{{\super\chftn{{\footnote\pard A note.}}}}\par
{{\listtext 1.\tab}}{FIRST}\par\pard\intbl Total\cell\row}}"""
    document = opened("a.rtf", source)
    assert outline(document) == EXPECTED
    assert "accepted" in document.notices[0]


def test_rtf_characters_follow_code_pages_and_surrogates(opened):
    source = r"{\rtf1\ansicpg1252{\fonttbl{\f1\fcharset204 X;}}"
    source += r"caf\'e9 \u8220\'93a\rdblquote  {\f1\'e4\'e0} \u-10240?\u-8398?\u-10240?}"
    assert opened("a.rtf", source).paragraphs[0].text == "café “a” да \U00010332"
