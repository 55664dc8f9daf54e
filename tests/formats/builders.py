"""Small documents of every format, built in memory, and the prose that fills them."""

import io
import zipfile

FIRST = (
    "The committee met on three occasions during the winter, and it heard evidence from the harbour master, the pilots "
    "and the owners of the two largest ferries. It found that the channel is well marked. Nobody disputed this."
)
SECOND = (
    "We don't think the new berth is worth the money, and we've said so before. It’s a “nice to have” — no more than "
    "that — and the café on the quay would lose its view for a long-term gain that nobody can measure."
)
THIRD = (
    "Dredging operations were suspended in March following the identification of contaminated sediment, and additional "
    "sampling was subsequently commissioned. Results are expected within the current financial year."
)
PROSE = [FIRST, SECOND, THIRD]

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
ROLES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ROOTS = {"header": "hdr", "footer": "ftr"}


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def run(text, font=""):
    return f'<w:r><w:rPr>{font}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, layout=""):
    return f"<w:p><w:pPr>{layout}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def docx(body, namespace=WORD, prologue="", **parts):
    """A Word file with this body; each keyword gives the content of a related part, such as `styles`."""
    spaces = (
        f'xmlns:w="{namespace}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
        'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    )
    links = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'
    link = '<Relationship Id="{0}" Type="' + ROLES + '/{0}" Target="{1}.xml"/>'
    override = (
        '<Override PartName="/word/{}.xml" '
        'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"/>'
    )
    members = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        + override.format("document", "document.main")
        + "".join(override.format(role, role) for role in parts)
        + "</Types>",
        "_rels/.rels": links.format(link.format("officeDocument", "word/document")),
        "word/_rels/document.xml.rels": links.format("".join(link.format(role, role) for role in parts)),
        "word/document.xml": f"{prologue}<w:document {spaces}><w:body>{body}</w:body></w:document>",
    }
    for role, content in parts.items():
        root = ROOTS.get(role, role)
        members[f"word/{role}.xml"] = f"<w:{root} {spaces}>{content}</w:{root}>"
    return zipped(members)


def odt(body, styles="", manifest=""):
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in {"office": "office", "text": "text", "style": "style", "table": "table"}.items()
    )
    spaces += ' xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"'
    spaces += ' xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"'
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped({"content.xml": content, "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>"})


def epub(pages, extra=None):
    """A book whose spine follows the order of `pages`, while its archive holds them in reverse."""
    items = "".join(
        f'<item id="{index}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml" '
        f'properties="{"nav" if name == "nav.xhtml" else ""}"/>'
        for index, name in enumerate(pages)
    )
    spine = "".join(f'<itemref idref="{index}"/>' for index in range(len(pages)))
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="book/book.opf"/></container>',
        "book/book.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
    }
    for name in reversed(pages):
        members[f"book/{name}"] = f'<?xml version="1.0"?><html><head><title/></head><body>{pages[name]}</body></html>'
    return zipped(members | (extra or {}))


def pdf(pages):
    """A PDF in Courier, six points a letter at size 10. A page is a list of (x, y from the top, text[, size])."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b""]
    font = b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>"
    for lines in pages:
        stream = b"0 0 9 9 re f\n" + b"".join(
            b"BT /F %d Tf %d %d Td <%s> Tj ET\n" % (*(size or [10]), x, 800 - y, text.encode("cp1252").hex().encode())
            for x, y, text, *size in lines
        )
        objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream))
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources%s/Contents %d 0 R>>"
        objects.append(page % (font, len(objects)))
    kids = b" ".join(b"%d 0 R" % (4 + 2 * index) for index in range(len(pages)))
    objects[1] = b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages))
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    return data + table + b"trailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (len(objects) + 1, len(data))


def scored(document):
    return document.scored_prose


def outline(document):
    return [(paragraph.kind.value, paragraph.prose) for paragraph in document.paragraphs]
