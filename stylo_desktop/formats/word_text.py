"""Finding the characters of a paragraph in its Word file, and cutting the file's runs at them."""

import copy
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, count
from typing import NamedTuple

from lxml import etree

from stylo_desktop.core.document import Paragraph
from stylo_desktop.core.errors import StyloError
from stylo_desktop.formats.archive import Element
from stylo_desktop.formats.docx import parts_of, setting_of
from stylo_desktop.formats.docx_story import Piece, Story
from stylo_desktop.formats.source import Source
from stylo_desktop.formats.tidy import traced
from stylo_desktop.formats.word_package import WordPackage

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Stretch(NamedTuple):
    """Some characters of a text node, or the whole of a node that stands for one."""

    node: Element
    start: int
    end: int


class WordText:
    """A Word file to be marked up. `paragraphs` are all those that were read from it."""

    def __init__(self, source: Source, paragraphs: Sequence[Paragraph]) -> None:
        self.package, self._paragraphs, self._name = WordPackage(source), paragraphs, source.name
        self.w = self.package.w
        self.roots: dict[str, Element] = {}  # by the part's name
        self._pieces: list[list[Piece]] = []
        setting = setting_of(source, self.package)
        for name, root, _ in parts_of(self.package):
            self.roots[name], scratch = root, copy.deepcopy(root)  # reading alters what it reads
            real = dict(zip(scratch.iter(), root.iter(), strict=True))
            for pieces in Story(setting, scratch, traced=True).pieces:
                self._pieces.append(
                    [each if each.node is None else each._replace(node=real[each.node]) for each in pieces]
                )
        numbers = (
            each.get(self.w + "id") or ""
            for root in (*self.roots.values(), *self.package.parts("comments"))
            for each in root.iterfind(f".//*[@{self.w}id]")
        )
        self.ids = map(
            str, count(1 + max((int(each) for each in numbers if each.isdecimal() and len(each) < 10), default=0))
        )
        self._traces: dict[int, list[range]] = {}
        self._cuts: dict[Element, tuple[list[int], list[Element]]] = {}  # where each text node was cut, into what

    def stretches(self, paragraph: int, start: int, end: int) -> list[Stretch]:
        """What these characters are in the file, as it was before any cut. Empty for text that is embedded."""
        if not (pieces := self._pieces[self._paragraphs[paragraph].origin]):
            return []
        found: list[Stretch] = []
        offsets = [0, *accumulate(len(piece.text) for piece in pieces)]
        for place in dict.fromkeys(place for origin in self._trace(paragraph)[start:end] for place in origin):
            index = bisect_right(offsets, place) - 1
            node, at = pieces[index].node, place - offsets[index]
            if found and found[-1].node is node and found[-1].end == at:
                found[-1] = found[-1]._replace(end=at + 1)
            elif node is not None:
                found.append(Stretch(node, at, at + 1))
        return found

    def in_body(self, stretches: list[Stretch]) -> list[Stretch]:
        """Where a comment on them can stand: for a note, at its mark; for a header or a footer, nowhere.

        LibreOffice cannot open a file with a comment in a note, and Word allows none in a header.
        """
        w = self.w
        if not stretches or next(stretches[0].node.iterancestors(w + "body"), None) is not None:
            return stretches
        notes = stretches[0].node.iterancestors(w + "footnote", w + "endnote")
        marks = (self._note_marks.get((f"{note.tag}Reference", note.get(w + "id"))) for note in notes)
        return [Stretch(mark, 0, 1) for mark in marks if mark is not None]

    @cached_property
    def _note_marks(self) -> dict[tuple[object, str | None], Element]:
        tags = (self.w + "footnoteReference", self.w + "endnoteReference")
        return {(mark.tag, mark.get(self.w + "id")): mark for root in self.roots.values() for mark in root.iter(*tags)}

    def runs(self, stretches: Sequence[Stretch]) -> list[Element]:
        """Cut the runs so that some hold just these stretches, and return those. A formula is its own run."""
        runs = []
        for node in (node for stretch in stretches for node in self._nodes(stretch)):
            run = next(node.iterancestors(self.w + "r"), node)
            if run is not node:
                child = next(each for each in (node, *node.iterancestors()) if each.getparent() is run)
                if child.getnext() is not None:
                    self.split_after(run, child)
                if (before := child.getprevious()) is not None and before.tag != self.w + "rPr":
                    run = self.split_after(run, before)
            runs.append(run)
        return runs

    def split_after(self, holder: Element, child: Element) -> Element:
        """Move what follows a child into a twin of its holder, and return the twin."""
        twin = holder.makeelement(holder.tag, {str(key): str(value) for key, value in holder.items()})
        if holder[0].tag == self.w + "rPr":
            twin.append(copy.deepcopy(holder[0]))
        for each in twin.iter():
            if each.get(self.w + "id") is not None:
                each.set(self.w + "id", next(self.ids))
        twin.extend(list(child.itersiblings()))
        holder.addnext(twin)
        return twin

    def _nodes(self, stretch: Stretch) -> Iterator[Element]:
        node, start, end = stretch
        if node.tag != self.w + "t" and node not in self._cuts:
            yield node
            return
        starts, nodes = self._cuts.setdefault(node, ([0], [node]))
        for place in (start, end):
            index = bisect_right(starts, place) - 1
            text, at = nodes[index].text or "", place - starts[index]
            if 0 < at < len(text):
                rest = etree.Element(nodes[index].tag, {XML_SPACE: "preserve"})
                nodes[index].text, rest.text = text[:at], text[at:]
                nodes[index].set(XML_SPACE, "preserve")
                nodes[index].addnext(rest)
                starts.insert(index + 1, place)
                nodes.insert(index + 1, rest)
        yield from nodes[bisect_right(starts, start) - 1 : bisect_right(starts, end - 1)]

    def _trace(self, paragraph: int) -> list[range]:
        if paragraph not in self._traces:
            origin, first = self._paragraphs[paragraph].origin, paragraph
            text, origins = traced("".join(piece.text for piece in self._pieces[origin]))
            while first and self._paragraphs[first - 1].origin == origin:  # parted from it by line breaks
                first -= 1
            done = 0
            for index in range(first, paragraph + 1):
                own = self._paragraphs[index].text
                if (start := text.find(own, done)) < 0:
                    raise StyloError(f"{self._name}: the file has changed since it was read; reload it first")
                done = start + len(own)
            self._traces[paragraph] = origins[start:done]
        return self._traces[paragraph]
