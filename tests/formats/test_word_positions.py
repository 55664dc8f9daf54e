"""Any span of a Word paragraph maps to exactly its characters, so that a change to it can be accepted or rejected."""

import io
import unicodedata
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from stylo_desktop import read
from stylo_desktop.formats.reading import load
from stylo_desktop.formats.tidy import tidy, traced
from stylo_desktop.formats.word_copy import Markup, write_word_copy
from stylo_desktop.formats.word_text import WordText
from tests.formats.builders import WORD, docx, paragraph, run

W = f"{{{WORD}}}"
FIELD = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'
WRAPPERS = [
    run,
    lambda text: run(text, "<w:b/>"),
    lambda text: f'<w:hyperlink w:anchor="a">{run(text)}</w:hyperlink>',
    lambda text: f'<w:ins w:id="1" w:author="Writer">{run(text)}{run("so")}</w:ins>',
    lambda text: f'<w:del w:id="2" w:author="Writer"><w:r><w:delText>GONE</w:delText></w:r></w:del>{run(text)}',
    lambda text: f'<w:moveTo w:id="3" w:author="Writer">{run(text)}</w:moveTo>',
    lambda text: f'<w:fldSimple w:instr="REF a">{run(text)}</w:fldSimple>',
    lambda text: (
        FIELD.format("begin")
        + "<w:r><w:instrText>REF a</w:instrText></w:r>"
        + FIELD.format("separate")
        + run(text)
        + FIELD.format("end")
    ),
    lambda text: run("GONE", "<w:vanish/>") + run(text),
    lambda text: f'<w:r><w:t>at</w:t><w:footnoteReference w:id="4"/><w:t xml:space="preserve">{text}</w:t></w:r>',
    lambda text: run(f"{text}end.") + run("12", '<w:vertAlign w:val="superscript"/>'),
    lambda text: f"<w:sdt><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>",
]
TEXT = st.lists(
    st.sampled_from(["a", "bc", "de", " ", "  ", "\xa0", "e\u0301", "😊", "\xad", "-", "[3]"]), min_size=1, max_size=5
)
CONTENT = st.lists(st.tuples(st.sampled_from(WRAPPERS), TEXT.map("".join)), min_size=1, max_size=6).map(
    lambda pieces: "".join(wrap(text) for wrap, text in pieces)
)


def saved(folder, contents):
    note = f'<w:footnote w:id="4">{paragraph(contents[-1])}</w:footnote>'
    (path := folder / "a.docx").write_bytes(docx("".join(map(paragraph, contents[:-1])), footnotes=note))
    return path


def resolved(path, author, accept):
    """The file once one author's changes are accepted or rejected, as bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(packed, "w") as output:
        for name in source.namelist():
            data = source.read(name)
            if name in ("word/document.xml", "word/footnotes.xml"):
                root = etree.XML(data)
                for change in root.xpath(
                    f"//w:ins[@w:author='{author}'] | //w:del[@w:author='{author}']", namespaces={"w": WORD}
                ):
                    stays = (change.tag == W + "ins") == accept
                    for node in change.iter(W + "delText"):
                        node.tag = W + "t"
                    change.tag = "stays" if stays else "goes"
                etree.strip_elements(root, "goes")
                etree.strip_tags(root, "stays")
                data = etree.tostring(root)
            output.writestr(name, data)
    return packed.getvalue()


def characters(data):
    """Each character and other mark in the file, with its font and all that encloses it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        roots = [etree.XML(archive.read(f"word/{name}.xml")) for name in ("document", "footnotes")]
    return [
        (
            letter,
            [each.tag for each in node.getparent().iterfind(f"{W}rPr/*")],
            [(up.tag, up.get(W + "author")) for up in node.iterancestors()],
        )
        for root in roots
        for node in root.iterfind(f".//{W}r/*")
        if node.tag not in (W + "rPr", W + "commentReference")
        for letter in node.text or [node.tag]
    ]


@given(st.text("ab \t\x02\x031.\xad\ufb01e\u0301\u2011\u2028", max_size=12))
def test_tidying_is_traced(text):
    tidied, origins = traced(text)
    assert tidied == tidy(text) == " ".join(tidied.split()) and len(origins) == len(tidied)
    assert all(letter == text[origin.start] for letter, origin in zip(tidied, origins, strict=True) if letter in "1.")


@settings(max_examples=150)
@given(st.lists(CONTENT, min_size=2, max_size=3), st.data())
def test_any_span_maps_to_exactly_its_characters(tmp_path_factory, contents, data):
    document = read(path := saved(tmp_path_factory.mktemp("word"), [*contents, run("end")]))
    index = data.draw(st.integers(0, len(document.paragraphs) - 1))
    typed = document.paragraphs[index].text
    start = data.draw(st.integers(0, len(typed) - 1))
    end = data.draw(st.integers(start + 1, len(typed)))
    text = WordText(load(path), document.paragraphs)
    found = "".join(each.findtext(W + "t") for each in text.runs(text.stretches(index, start, end)))
    assert tidy(f"|{unicodedata.normalize('NFC', found)}|") == f"|{typed[start:end]}|"


@settings(max_examples=150)
@given(st.lists(CONTENT, min_size=2, max_size=3), st.data())
def test_our_changes_can_be_accepted_and_rejected(tmp_path_factory, contents, data):
    folder = tmp_path_factory.mktemp("word")
    document = read(path := saved(folder, [run("Start ") + each for each in contents]))
    changes, wanted = [], []
    for index, typed in enumerate(each.text for each in document.paragraphs):
        edges = sorted(data.draw(st.sets(st.integers(0, len(typed)), max_size=4)))
        for start, end in reversed(list(zip(edges[::2], edges[1::2], strict=False))):
            new = data.draw(st.sampled_from(["NEW", typed[start:end] + "!", "(" + typed[start:end]]))
            changes.append(Markup(index, start, end, new))
            typed = typed[:start] + new + typed[end:]
        wanted.append(typed)
    remarks = [change._replace(text="Why") for change in changes[::2]]
    assert write_word_copy(document, 0, folder / "b.docx", remarks, changes, author="Editor")[1] == len(changes)
    assert characters(resolved(folder / "b.docx", "Editor", accept=False)) == characters(path.read_bytes())
    without_marks = str.maketrans("", "", "12")  # whether a raised number is a note's depends on what precedes it
    for copy in (resolved(folder / "b.docx", "Editor", accept=True), (folder / "b.docx").read_bytes()):
        (folder / "c.docx").write_bytes(copy)
        found = [each.text.translate(without_marks) for each in read(folder / "c.docx").paragraphs]
        assert found == [each.translate(without_marks) for each in wanted]
