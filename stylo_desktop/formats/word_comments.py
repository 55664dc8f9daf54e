"""Word comments. Ours from an earlier run are replaced, unless someone has answered them or typed in them."""

import hashlib
import posixpath
import re
from collections.abc import Sequence

from lxml import etree

from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.word_package import WordPackage, relationships_name
from stylo_desktop.formats.word_text import XML_SPACE, WordText

CONTENT_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TRANSITIONAL_ROLE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
_STRICT_ROLE = "http://purl.oclc.org/ooxml/officeDocument/relationships/comments"
_THREAD_ROLES = ("commentsExtended", "commentsIds", "commentsExtensible")  # each refers to the one before
_MARKS = ("commentRangeStart", "commentRangeEnd", "commentReference")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PLAIN_CONTROLS = ("text", "date", "dropDownList", "comboBox", "picture", "checkbox")  # hold no comment


def printable(text: str) -> str:
    return _NOT_XML.sub(" ", text)


class Comments:
    """`parts` holds the parts that it has changed, by name."""

    def __init__(self, text: WordText, signature: dict[str, str]) -> None:
        self.parts: dict[str, Element] = {}
        self._text, self._signature, self._w = text, signature, text.w
        self._part = _comments_part(text.package, self.parts) if "comments" in text.package.related else None
        self._kept: dict[str | None, str] = {}  # the words of the comments that stay, by number
        if self._part is not None:
            self._remove_earlier(self._part)

    def add(self, runs: Sequence[Element], words: str) -> bool:
        """Comment on these runs, unless their paragraph has that comment already. Return whether it now has."""
        w, lines = self._w, printable(words).splitlines() or [""]
        if not runs or next(runs[0].iterancestors(w + "hdr", w + "ftr"), None) is not None:
            return False
        first, last = self._outside_controls(runs[0]), self._outside_controls(runs[-1])
        paragraph = next(last.iterancestors(w + "p"), None)
        if paragraph is None:  # a control holds whole paragraphs, so an empty one after it takes the comment
            after = last.getnext()
            paragraph = after if after is not None and after.tag == w + "p" else last.makeelement(w + "p")
            last.addnext(paragraph)
            paragraph.insert(
                int(len(paragraph) > 0 and paragraph[0].tag == w + "pPr"), first := paragraph.makeelement(w + "r")
            )
            last = first
        if any(
            "".join(lines) in self._kept.get(mark.get(w + "id"), "") for mark in paragraph.iter(w + "commentReference")
        ):
            return True
        key = {w + "id": next(self._text.ids)}
        self._write(key, lines)
        first.addprevious(first.makeelement(w + "commentRangeStart", key))
        last.addnext(end := last.makeelement(w + "commentRangeEnd", key))
        end.addnext(reference := end.makeelement(w + "r"))
        etree.SubElement(reference, w + "commentReference", key)
        return True

    def _outside_controls(self, run: Element) -> Element:
        """The run, or the outermost thing around it in which Word allows no comment."""
        w, found = self._w, run
        for holder in list(run.iterancestors(w + "sdt", w + "txbxContent")):
            settings = {str(each.tag).rpartition("}")[2] for each in holder.iterfind(f"{w}sdtPr/*")}
            if holder.tag != w + "sdt":
                found = next(holder.iterancestors(w + "r"), found)
            elif not settings.isdisjoint(_PLAIN_CONTROLS):
                whole_cell = holder.find(f"{w}sdtContent/{w}tc") is not None
                found = next(holder.iterancestors(w + "tbl"), holder) if whole_cell else holder
        return found

    def _write(self, key: dict[str, str], lines: list[str]) -> None:
        w = self._w
        if self._part is None:
            self._part = _comments_part(self._text.package, self.parts)
        initials = "".join(word[0] for word in self._signature[w + "author"].split())[:4]
        comment = etree.SubElement(self._part, w + "comment", key | self._signature | {w + "initials": initials})
        for line in lines:
            holder = etree.SubElement(comment, w + "p")
            if len(comment) == 1:
                etree.SubElement(etree.SubElement(holder, w + "r"), w + "annotationRef")
            etree.SubElement(etree.SubElement(holder, w + "r"), w + "t", {XML_SPACE: "preserve"}).text = line
        # A hidden bookmark records what we wrote, and so shows whether anyone has typed in it since.
        bookmark = {w + "id": next(self._text.ids)}
        name = _bookmark_for("".join(lines)) + key[w + "id"]
        etree.SubElement(comment[-1], w + "bookmarkStart", bookmark | {w + "name": name})
        etree.SubElement(comment[-1], w + "bookmarkEnd", bookmark)

    def _remove_earlier(self, part: Element) -> None:
        w, package = self._w, self._text.package
        threads = {name: package.archive.xml(name) for role in _THREAD_ROLES for name in package.related.get(role, ())}
        parents = {_attribute(entry, "paraIdParent") for root in threads.values() for entry in root} - {None}
        numbers, keys = set(), set[str | None]()
        for comment in part.findall(w + "comment"):
            words = "".join(text.text or "" for text in comment.iter(w + "t"))
            own_keys = {_attribute(paragraph, "paraId") for paragraph in comment.iter(w + "p")} - {None}
            names = (mark.get(w + "name") or "" for mark in comment.iter(w + "bookmarkStart"))
            if own_keys & parents or not any(name.startswith(_bookmark_for(words)) for name in names):
                self._kept[comment.get(w + "id")] = words
            else:
                numbers.add(comment.get(w + "id"))
                keys |= own_keys
                part.remove(comment)
        found = (mark for root in self._text.roots.values() for mark in root.iter(*(w + tag for tag in _MARKS)))
        marks = [mark for mark in found if mark.get(w + "id") in numbers]
        runs = [run for mark in marks if (run := mark.getparent()) is not None and run.tag == w + "r"]
        _remove(marks)
        _remove([run for run in runs if all(child.tag == w + "rPr" for child in run)])
        for name, root in threads.items():
            if stale := [each for each in root if {_attribute(each, "paraId"), _attribute(each, "durableId")} & keys]:
                keys |= {_attribute(entry, "durableId") for entry in stale} - {None}
                _remove(stale)
                self.parts[name] = root


def _bookmark_for(words: str) -> str:
    return f"_Stylo{hashlib.sha256(words.encode()).hexdigest()[:12]}_"


def _comments_part(package: WordPackage, changed: dict[str, Element]) -> Element:
    archive = package.archive
    if names := package.related.get("comments"):
        changed[names[0]] = archive.xml(names[0])
        return changed[names[0]]
    name = posixpath.join(posixpath.dirname(package.main), "comments.xml")
    while name in archive:
        name = name.replace(".xml", "1.xml")
    types = changed[CONTENT_TYPES] = archive.xml(CONTENT_TYPES)
    _remove([entry for entry in types if entry.get("PartName") == "/" + name])
    etree.SubElement(types, types.tag.replace("}Types", "}Override"), PartName="/" + name, ContentType=_COMMENTS_TYPE)

    links_name = relationships_name(package.main)
    links = (
        archive.xml(links_name) if links_name in archive else etree.XML(f'<Relationships xmlns="{_RELATIONSHIPS}"/>')
    )
    changed[links_name] = links
    _remove([link for link in links if link.get("Type") in (_STRICT_ROLE, _TRANSITIONAL_ROLE)])  # to a lost part
    role = _STRICT_ROLE if "purl.oclc.org" in package.w else _TRANSITIONAL_ROLE
    target = posixpath.basename(name)
    etree.SubElement(links, f"{{{_RELATIONSHIPS}}}Relationship", Id="rIdStyloComments", Type=role, Target=target)
    changed[name] = etree.Element(package.w + "comments", nsmap={"w": package.w.strip("{}")})
    return changed[name]


def _attribute(element: Element, name: str) -> str | None:
    """Return an attribute by its local name; each release of Word has brought a namespace of its own."""
    return next((str(value) for key, value in element.items() if str(key).endswith("}" + name)), None)


def _remove(elements: list[Element]) -> None:
    for element in elements:
        if (parent := element.getparent()) is not None:
            parent.remove(element)
